package bindings

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write docs/reference.md")

// reference writes the declarations as Markdown.
func reference() string {
	var b strings.Builder
	prose := strings.NewReplacer("*", `\*`, "|", `\|`, "<", `\<`, "[", `\[`).Replace
	table := func(heading string, rows [][2]string) {
		if len(rows) > 0 {
			fmt.Fprintf(&b, "| %s | meaning |\n|---|---|\n", heading)
			for _, row := range rows {
				fmt.Fprintf(&b, "| `%s` | %s |\n", row[0], prose(row[1]))
			}
			b.WriteString("\n")
		}
	}
	b.WriteString("<!-- Generated from the declarations in bindings/: go test ./bindings -run Reference -update -->\n\n" +
		"# Function reference\n\nEvery function is a global, and a field of `require \"cairn\"`. Names in brackets may be left out. `help` shows the same text.\n\n")
	section := ""
	for _, f := range declarations() {
		if f.section != section {
			section = f.section
			fmt.Fprintf(&b, "## %s\n\n", section)
		}
		fmt.Fprintf(&b, "### %s\n\n`%s`\n\n%s\n\n", f.name, f.signature(), prose(strings.TrimSpace(f.summary+" "+f.details)))
		var rows [][2]string
		for _, p := range f.documented() {
			rows = append(rows, [2]string{p.name, p.doc})
		}
		table("name", rows)
		fmt.Fprintf(&b, "```lua\n%s\n```\n\n", f.example)
	}
	b.WriteString("## Topics\n\n")
	for _, t := range topics() {
		fmt.Fprintf(&b, "### %s\n\n%s\n\n", t.name, prose(t.summary+" "+t.details))
		table("term", t.items)
		fmt.Fprintf(&b, "```lua\n%s\n```\n\n", t.example)
	}
	return strings.TrimSuffix(b.String(), "\n")
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../docs/reference.md"
	if *update {
		if err := os.WriteFile(path, []byte(reference()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != reference() {
		t.Errorf("%s is stale (%v); run go test ./bindings -run Reference -update", path, err)
	}
}
