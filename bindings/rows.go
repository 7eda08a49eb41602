package bindings

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/text"
	"cairn/bindings/internal/vm"
	"cairn/internal/rowfile"
	"cairn/internal/spell"
	"cairn/internal/words"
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

// looksLikeRows reports whether t prints best as a table: it was made as rows,
// or it is a list of flat records that begin alike.
func (c call) looksLikeRows(t *lua.LTable) bool {
	made := metaField(t, "__tostring") == c.classes.rowsText
	if keyAfterList(t) != lua.LNil || !made && (t.Len() < 2 || c.printsItself(t)) {
		return false
	}
	var lead lua.LValue
	for k := range t.Len() {
		record, ok := asRecord(t.RawGetInt(k + 1))
		if !ok {
			return false
		}
		if made {
			continue
		}
		if k == 0 {
			lead, _ = record.Next(lua.LNil)
		}
		if record.RawGet(lead) == lua.LNil || c.printsItself(record) {
			return false
		}
		for _, v := range entries(record) {
			if _, err := toCell(v, deepestState-1); err != nil {
				return false
			}
		}
	}
	return true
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

// allRows is how many rows print shows: a script's results are never cut.
const allRows = math.MaxInt

// formatRows lays out at most most rows, from both ends.
func (c call) formatRows(t *lua.LTable, most int) string {
	names, records := c.records(t)
	if len(records) == 0 {
		return "(no rows)"
	}
	shown := text.Sample(len(records), most)
	columns, rows := make([]text.Column, len(names)), make([][]string, len(shown))
	for col, name := range names {
		values := make([]lua.LValue, len(shown))
		for k, row := range shown {
			if values[k] = lua.LNil; row != text.Gap {
				values[k] = records[row].RawGetString(name)
			}
		}
		columns[col] = text.Column{Name: name, Numeric: slices.ContainsFunc(values, func(v lua.LValue) bool { return v.Type() == lua.LTNumber })}
		places := decimalPlaces(values)
		for k, v := range values {
			if shown[k] != text.Gap {
				rows[k] = append(rows[k], cellText(v, places))
			}
		}
	}
	s := text.Table(columns, rows, c.options.Width())
	if len(records) > most {
		s += "\n(" + words.Count(len(records), "row") + "; print shows them all)"
	}
	return s
}

// shownDigits is the significant digits of a column's largest fraction.
const shownDigits = 4

// decimalPlaces returns the places that line up a column of numbers, which are
// no more than they need.
func decimalPlaces(values []lua.LValue) int {
	var largest float64
	needed := 0
	for _, v := range values {
		if n, ok := v.(lua.LNumber); ok && kindNumber.accepts(v) {
			x := float64(n)
			largest = max(largest, math.Abs(x))
			for scale := math.Pow10(needed); needed < 9 && math.Round(x*scale)/scale != x; scale *= 10 {
				needed++
			}
		}
	}
	if needed == 0 {
		return 0
	}
	return min(needed, max(2, shownDigits-int(math.Ceil(math.Log10(largest)))))
}

func cellText(v lua.LValue, places int) string {
	switch v := v.(type) {
	case *lua.LNilType:
		return ""
	case lua.LString:
		return string(v)
	case lua.LNumber:
		switch x := float64(v); {
		case places == 0 || !(math.Abs(x) < 1e15):
			return vm.FormatNumber(x)
		case x != 0 && math.Abs(x) < 5*math.Pow10(-places): // too small for the column
			return strconv.FormatFloat(x, 'g', 2, 64)
		default:
			return strconv.FormatFloat(x, 'f', places, 64)
		}
	}
	if g, ok := unwrap[*game](v); ok {
		return g.Name()
	}
	return inline(v)
}
