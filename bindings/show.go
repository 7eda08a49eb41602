package bindings

import (
	"cmp"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/text"
	"cairn/bindings/internal/vm"
)

func showFunctions() []*function {
	return []*function{{
		name: "show", params: []param{optional("value...", kindRest, "any values")},
		summary: "Prints values as the prompt would.",
		details: "Tables print with their content, fitted to the terminal and shortened in the middle when long.",
		example: "show({1, 5, 2}, {n = 3, games = {\"ends\", \"nim\"}})",
		run: func(c call) int {
			var parts []string
			separator := "\t"
			for k := 1; k <= c.L.GetTop(); k++ {
				parts = append(parts, c.format(c.L.Get(k)))
				if strings.Contains(parts[k-1], "\n") {
					separator = "\n"
				}
			}
			_, err := fmt.Fprintln(c.out, strings.Join(parts, separator))
			c.check(err)
			return 0
		},
	}, {
		name: "columns", params: []param{required("rows", kindList, "rows, or any list of records"), required("names", kindList|kindText, "the columns to keep, in order")},
		summary: "New rows with just some of the columns.",
		example: `print(columns(moves{3, 9, 1, 2}, {"move", "loss"}))`,
		run:     pickColumns,
	}}
}

// format writes a value for people to read.
func (c call) format(v lua.LValue) string {
	t, ok := v.(*lua.LTable)
	switch f, _ := v.(*lua.LFunction); {
	case c.declared[f] != nil:
		return text.Paragraph("", "function "+c.declared[f].signature(), c.options.Width())
	case ok && c.looksLikeRows(t):
		return c.formatRows(t, shownItems)
	case !ok || c.printsItself(t):
		return vm.ToString(c.L, v)
	}
	o := outliner{budget: shownNodes, custom: func(v lua.LValue) (string, bool) {
		if t, ok := v.(*lua.LTable); ok {
			if c.settle(t); c.printsItself(t) {
				return vm.ToString(c.L, t), true
			}
		}
		return "", false
	}}
	return o.outline(t).layOut(0, 0, cmp.Or(c.options.Width(), 80)-1)
}

// printsItself reports whether a table has a __tostring of the user's.
func (c call) printsItself(t *lua.LTable) bool {
	method := metaField(t, "__tostring")
	return method != lua.LNil && method != c.classes.rowsText && method != c.classes.record.RawGetString("__tostring")
}

func metaField(t *lua.LTable, name string) lua.LValue {
	if meta, ok := t.Metatable.(*lua.LTable); ok {
		return meta.RawGetString(name)
	}
	return lua.LNil
}
