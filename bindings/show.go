package bindings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/text"
	"cairn/bindings/internal/vm"
	"cairn/internal/words"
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

// How much of a table is shown.
const (
	shownItems = 60
	shownDepth = 8
	shownNodes = 2000
)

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

// inline writes a value on one line, as it is written in Lua. It runs no Lua.
func inline(v lua.LValue) string {
	o := outliner{budget: shownNodes}
	return o.outline(v).flat()
}

// A node is a value's text, or a table's entries.
type node struct {
	key, text string
	table     bool
	children  []node
}

type outliner struct {
	budget int
	path   []*lua.LTable
	custom func(lua.LValue) (string, bool)
}

func (o *outliner) outline(v lua.LValue) node {
	o.budget--
	if o.custom != nil {
		if s, ok := o.custom(v); ok {
			return node{text: s}
		}
	}
	switch v := v.(type) {
	case lua.LString:
		if len(v) > 500 {
			return node{text: quote(string(v[:200])) + " ... " + quote(string(v[len(v)-200:]))}
		}
		return node{text: quote(string(v))}
	case lua.LNumber:
		return node{text: vm.FormatNumber(float64(v))}
	case *lua.LTable:
		return o.table(v)
	case *lua.LUserData:
		return node{text: brief(v)}
	case *lua.LFunction, *lua.LState:
		return node{text: "<" + v.Type().String() + ">"}
	}
	return node{text: v.String()}
}

// brief stands for userdata inside a table.
func brief(v *lua.LUserData) string {
	switch v := v.Value.(type) {
	case *game:
		return "<game " + text.Printable(v.Name()) + ">"
	case position:
		return "<position " + v.String() + ">"
	case *line:
		return "<line: " + text.Verdict(v.Result()) + ">"
	case view:
		return "<" + v.class() + ">"
	}
	return "<userdata>"
}

func (o *outliner) table(t *lua.LTable) node {
	if slices.Contains(o.path, t) {
		return node{text: "<cycle>"}
	}
	if len(o.path) == shownDepth || o.budget <= 0 {
		return node{text: "{...}"}
	}
	o.path = append(o.path, t)
	defer func() { o.path = o.path[:len(o.path)-1] }()

	listed := 0
	for t.RawGetInt(listed+1) != lua.LNil {
		listed++
	}
	var keys []lua.LValue
	for key := range entriesAfter(t, listed) {
		keys = append(keys, key)
	}
	n := node{table: true}
	for _, k := range text.Sample(listed+len(keys), shownItems) {
		switch {
		case k == text.Gap:
			n.children = append(n.children, node{text: "... " + words.Number(listed+len(keys)-shownItems) + " more ..."})
		case k < listed:
			n.children = append(n.children, o.outline(t.RawGetInt(k+1)))
		default:
			key := keys[k-listed]
			child := o.outline(t.RawGet(key))
			if child.key = textOf(key) + " = "; !isName(textOf(key)) {
				child.key = "[" + o.outline(key).flat() + "] = "
			}
			n.children = append(n.children, child)
		}
	}
	return n
}

func (n node) flat() string {
	if !n.table {
		return n.key + n.text
	}
	parts := make([]string, len(n.children))
	for k, child := range n.children {
		parts[k] = child.flat()
	}
	return n.key + "{" + strings.Join(parts, ", ") + "}"
}

// layOut puts a node on one line if it fits, a list of plain values on as few
// as it can, and other entries each on their own. trail is what follows it.
func (n node) layOut(indent, trail, width int) string {
	if flat := n.flat(); len(n.children) == 0 || indent+text.Width(flat)+trail <= width {
		return flat
	}
	packed := !slices.ContainsFunc(n.children, func(c node) bool { return c.table || c.key != "" })
	var b strings.Builder
	b.WriteString(n.key + "{")
	column := width
	for _, child := range n.children {
		s := child.layOut(indent+2, 1, width) + ","
		if column += 1 + text.Width(s); packed && column <= width {
			b.WriteString(" " + s)
		} else {
			b.WriteString("\n" + strings.Repeat(" ", indent+2) + s)
			column = indent + 2 + text.Width(s)
		}
	}
	return b.String() + "\n" + strings.Repeat(" ", indent) + "}"
}

// isName reports whether s can stand before = in a table constructor.
func isName(s string) bool {
	for k, r := range s {
		if r != '_' && (r > unicode.MaxASCII || !unicode.IsLetter(r) && (k == 0 || !unicode.IsDigit(r))) {
			return false
		}
	}
	return s != "" && !slices.Contains(keywords(), s)
}

func keywords() []string {
	return strings.Fields("and break do else elseif end false for function goto if in local nil not or repeat return then true until while")
}

// quote writes a Lua string literal on one line.
func quote(s string) string {
	var b strings.Builder
	b.WriteByte('"')
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case strings.ContainsRune("\"\\\n\r\t", r):
			b.WriteString(strconv.Quote(s[:1])[1:3])
		case unicode.IsControl(r) || r == utf8.RuneError && size == 1:
			for k := range size {
				fmt.Fprintf(&b, `\%03d`, s[k])
			}
		default:
			b.WriteRune(r)
		}
		s = s[size:]
	}
	return b.String() + `"`
}
