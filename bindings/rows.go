package bindings

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"cairn/internal/rowfile"
	"cairn/internal/spell"
)

// rows returns a list of n records that remembers its columns, even those that
// are nil in every row. A row may be shorter than the columns.
func (s *session) rows(columns []string, n int, row func(k int) []lua.LValue) *lua.LTable {
	list, fields := s.vm.L.CreateTable(n, 0), make([]field, len(columns))
	for k := 0; k < n && (k%1024 != 1023 || s.quiet.Err() == nil); k++ {
		values := row(k)
		for col, v := range values {
			fields[col] = field{columns[col], v}
		}
		list.RawSetInt(k+1, s.record(fields[:len(values)]...))
	}
	meta := s.vm.L.CreateTable(0, 2)
	meta.RawSetString("__tostring", s.classes.rowsText)
	meta.RawSetString("columns", s.cellValue(anySlice(columns)))
	list.Metatable = meta
	return list
}

func anySlice[T any](values []T) []any {
	out := make([]any, len(values))
	for k, v := range values {
		out[k] = v
	}
	return out
}

// rowsOf turns stored rows into Lua's.
func (s *session) rowsOf(columns []string, rows [][]any) *lua.LTable {
	var values []lua.LValue
	return s.rows(columns, len(rows), func(k int) []lua.LValue {
		values = values[:0]
		for _, cell := range rows[k] {
			values = append(values, s.cellValue(cell))
		}
		return values
	})
}

func (s *session) cellValue(cell any) lua.LValue {
	switch cell := cell.(type) {
	case bool:
		return lua.LBool(cell)
	case float64:
		return lua.LNumber(cell)
	case string:
		return lua.LString(cell)
	case []any:
		list := s.vm.L.CreateTable(len(cell), 0)
		for k, item := range cell {
			list.RawSetInt(k+1, s.cellValue(item))
		}
		return list
	}
	return lua.LNil
}

// toCell returns a value as it is stored. A game is stored by its name.
func toCell(v lua.LValue, depth int) (any, error) {
	switch v := v.(type) {
	case *lua.LNilType:
		return nil, nil
	case lua.LBool:
		return bool(v), nil
	case lua.LNumber:
		return float64(v), nil
	case lua.LString:
		return string(v), nil
	case *lua.LTable:
		if depth < deepestState && keyAfterList(v) == lua.LNil {
			list := make([]any, v.Len())
			for k := range list {
				var err error
				if list[k], err = toCell(v.RawGetInt(k+1), depth+1); err != nil {
					return nil, err
				}
			}
			return list, nil
		}
	}
	if g, ok := unwrap[*game](v); ok {
		return g.Name(), nil
	}
	return nil, fmt.Errorf("a cell holds a number, text, true or false, a game, or a plain list of those, not %s", describe(v))
}

// asRecord returns v if it is a table whose keys are all names.
func asRecord(v lua.LValue) (*lua.LTable, bool) {
	t, ok := v.(*lua.LTable)
	if !ok {
		return nil, false
	}
	for key := range entries(t) {
		if key.Type() != lua.LTString {
			return nil, false
		}
	}
	return t, true
}

// records returns the records of a list, and their columns: those that the list
// remembers, then any others in the order in which they appear.
func (c call) records(t *lua.LTable) (columns []string, records []*lua.LTable) {
	seen := map[string]bool{}
	note := func(name lua.LValue) {
		if !seen[textOf(name)] {
			seen[textOf(name)], columns = true, append(columns, textOf(name))
		}
	}
	if remembered, ok := metaField(t, "columns").(*lua.LTable); ok {
		for _, name := range entries(remembered) {
			note(name)
		}
	}
	values, err := items("rows", t)
	c.check(err)
	for k, v := range values {
		record, ok := asRecord(v)
		if !ok {
			c.failf("row %d must be a record such as {n = 1, diff = 2}, got %s", k+1, inline(v))
		}
		c.settle(record)
		for name := range entries(record) {
			note(name)
		}
		records = append(records, record)
	}
	return columns, records
}

func pickColumns(c call) int {
	known, records := c.records(c.L.CheckTable(1))
	names := c.texts("names", c.L.Get(2))
	for _, name := range names {
		if len(records) > 0 && !slices.Contains(known, name) {
			c.check(spell.Unknown("column", name, known))
		}
	}
	return c.results(c.rows(names, len(records), func(k int) (values []lua.LValue) {
		for _, name := range names {
			values = append(values, records[k].RawGetString(name))
		}
		return values
	}))
}

// storedRows turns a list of records into rows as they are stored.
func (c call) storedRows(t *lua.LTable) rowfile.Table {
	columns, records := c.records(t)
	rows := make([][]any, len(records))
	for k, record := range records {
		rows[k] = make([]any, len(columns))
		for col, name := range columns {
			var err error
			if rows[k][col], err = toCell(record.RawGetString(name), 0); err != nil {
				c.failf("row %d, column %q: %w", k+1, name, err)
			}
		}
	}
	return rowfile.Table{Columns: columns, Rows: rows}
}
