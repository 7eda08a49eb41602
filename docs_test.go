package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestManual runs each page's code blocks in order, in one empty folder:
//
//   - lua is a script; one that starts "-- NAME.lua" is only saved under that name;
//   - sh is run if it starts with cairn or parallel;
//   - output is what the block before it printed;
//   - transcript is entries after "> ", and what the prompt prints for them.
func TestManual(t *testing.T) {
	t.Parallel()
	blocks := regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	for _, page := range append(glob(t, "docs/*.md"), "README.md") {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			dir, printed := t.TempDir(), ""
			for _, block := range blocks.FindAllStringSubmatch(read(t, page), -1) {
				kind, code := block[1], block[2]
				first, _, _ := strings.Cut(code, "\n")
				program, _, _ := strings.Cut(first, " ")
				switch name, named := strings.CutPrefix(first, "-- "); {
				case kind == "lua" && named && strings.HasSuffix(name, ".lua"):
					write(t, filepath.Join(dir, name), code)
				case kind == "lua":
					printed = output(t, dir, code, "cairn", "-")
				case kind == "sh" && (program == "cairn" || program == "parallel"):
					need(t, "sh", program)
					printed = output(t, dir, "", "sh", "-ec", code)
				case kind == "output" && printed != code:
					t.Errorf("the page shows\n%s\nbut the code printed\n%s", code, printed)
				case kind == "transcript":
					checkTranscript(t, dir, code)
				}
			}
		})
	}
}

// need skips a test whose programs are absent, except in CI, which installs them.
func need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
}

func checkTranscript(t *testing.T, dir, transcript string) {
	var entries, want string
	for line := range strings.Lines(transcript) {
		if entry, ok := strings.CutPrefix(line, "> "); ok {
			entries += entry
		} else {
			want += line
		}
	}
	got := regexp.MustCompile(`(?m)^(> )+`).ReplaceAllString(output(t, dir, entries, "cairn", "--quiet", "-i"), "")
	if strings.TrimRight(got, "\n") != strings.TrimRight(want, "\n") {
		t.Errorf("the page shows\n%s\nbut the prompt printed\n%s", want, got)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	links := regexp.MustCompile(`\]\(([^):#]+)[^):]*\)`)
	for _, page := range append(glob(t, "docs/*.md"), "README.md") {
		prose := regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(read(t, page), "")
		for _, link := range links.FindAllStringSubmatch(prose, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
