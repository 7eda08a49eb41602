package bindings

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/text"
	"cairn/internal/spell"
)

func helpFunctions() []*function {
	return []*function{{
		name: "help", params: []param{optional("topic", kindAny, "a function, its name, a topic, or a word to search for")},
		summary: "Lists the functions, describes one, or searches them all.",
		example: "help(predict)\nhelp \"games\"\nhelp \"tie\"",
		run: func(c call) int {
			_, err := fmt.Fprintln(c.out, c.help(c.L.Get(1)))
			c.check(err)
			return 0
		},
	}}
}

func (c call) help(about lua.LValue) string {
	width, query := c.options.Width(), strings.TrimSpace(textOf(about))
	switch v := about.(type) {
	case *lua.LNilType:
		return c.overview(width)
	case *lua.LFunction:
		if f := c.declared[v]; f != nil {
			return f.help(width)
		}
		return text.Paragraph("", `That function is not one of cairn's. For the standard ones, see help "lua".`, width)
	case *lua.LUserData:
		if view, ok := v.Value.(view); ok {
			query = map[string]string{"game": "games", "position": "position", "line": "lines", "diff table": "diff_table", "Grundy sequence": "grundy"}[view.class()]
		}
	case *lua.LTable:
		if f, ok := v.RawGetString("define").(*lua.LFunction); ok && c.declared[f] != nil {
			query = "games"
		}
	}
	if query == "" {
		c.failf("there is no help for %s; try help()", describe(about))
	}
	for _, f := range c.functions {
		if f.name == query {
			return f.help(width)
		}
	}
	for _, t := range topics() {
		if t.name == query {
			return t.help(width)
		}
	}
	return c.searchHelp(query, width)
}

// entry is a name with its description beside it, or below it if space is short.
func entry(name, doc string, column, width int) string {
	lead := fmt.Sprintf("  %-*s", column, name)
	if width > 0 && width < column+36 {
		return "  " + name + "\n" + text.Paragraph("      ", doc, width)
	}
	return text.Paragraph(lead, doc, width)
}

func (s *session) overview(width int) string {
	var lines, names []string
	for k, f := range s.functions {
		if k == 0 || f.section != s.functions[k-1].section {
			lines = append(lines, f.section)
		}
		lines = append(lines, entry(f.name, f.summary, 16, width))
	}
	for _, t := range topics() {
		names = append(names, t.name)
	}
	return strings.Join(lines, "\n") + "\n\n" +
		text.Paragraph("", `help(predict) describes a function, and help "word" searches. The topics are `+strings.Join(names, ", ")+".", width)
}

// documented returns the parameters and options that have a description.
func (f *function) documented() []param {
	return slices.DeleteFunc(slices.Concat(f.params, f.options), func(p param) bool {
		return p.doc == "" || p.kind&kindOptions != 0
	})
}

func (f *function) help(width int) string {
	parts := []string{text.Paragraph("", f.signature(), width), text.Paragraph("  ", strings.TrimSpace(f.summary+" "+f.details), width)}
	column := 0
	for _, p := range f.documented() {
		column = max(column, len(p.name)+2)
	}
	for k, p := range f.documented() {
		if k == 0 {
			parts = append(parts, "")
		}
		parts = append(parts, entry(p.name, p.doc, column, width))
	}
	return strings.Join(parts, "\n") + exampleHelp(f.example)
}

func exampleHelp(example string) string {
	return "\n\nExample:\n  " + strings.ReplaceAll(example, "\n", "\n  ")
}

func (t topic) help(width int) string {
	parts := []string{text.Paragraph("", t.summary+" "+t.details, width), ""}
	for _, item := range t.items {
		parts = append(parts, entry(item[0], item[1], 14, width))
	}
	return strings.Join(parts, "\n") + exampleHelp(t.example)
}

// searchHelp lists the entries that have every word of the query.
func (s *session) searchHelp(query string, width int) string {
	var found, names []string
	consider := func(name, summary, page string) {
		names, page = append(names, name), " "+strings.ToLower(strings.NewReplacer("\n", " ", `"`, " ", ".", " ", "(", " ", "{", " ", "[", " ", "_", " ").Replace(page))
		for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(query), "_", " ")) {
			if !strings.Contains(page, " "+word) {
				return
			}
		}
		found = append(found, entry(name, summary, 16, width))
	}
	for _, f := range s.functions {
		consider(f.name, f.summary, f.help(0))
	}
	for _, t := range topics() {
		consider(t.name, t.summary, t.name+" "+t.help(0))
	}
	if found != nil {
		return fmt.Sprintf("Help that mentions %q:\n%s", query, strings.Join(found, "\n"))
	}
	hint := "help() lists everything."
	if near := spell.Nearest(query, names); near != "" {
		hint = fmt.Sprintf("Did you mean %q?", near)
	}
	return text.Paragraph("", fmt.Sprintf("No help mentions %q. %s", query, hint), width)
}
