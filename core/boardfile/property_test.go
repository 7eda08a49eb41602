package boardfile

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestMain fixes rapid's seed; -rapid.seed=N on the command line overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// Small piles are the ones that can pass for counts.
func anyBoard(least int) *rapid.Generator[[]int64] {
	return rapid.SliceOfN(rapid.OneOf(rapid.Int64Range(0, 3), rapid.Int64Range(-1e12, 1e12)), least, 5)
}

func sameBoards(a, b [][]int64) bool { return slices.EqualFunc(a, b, slices.Equal) }

func TestWriteThenRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		boards := rapid.SliceOfN(anyBoard(0), 0, 4).Draw(t, "boards")
		for _, f := range []Format{Auto, Plain, Counted, Cases, Lines, JSON} {
			var text bytes.Buffer
			err := Write(&text, boards, f)
			if refuse := f == Plain && len(boards) != 1; refuse != (err != nil) {
				t.Fatalf("writing as %q: %v", f, err)
			} else if refuse {
				continue
			}
			got, err := ReadAll(t.Context(), bytes.NewReader(text.Bytes()), f)
			if err != nil || !sameBoards(got, boards) {
				t.Fatalf("%q as %q: got %v, %v", text.String(), f, got, err)
			}
		}
	})
}

func TestDressedBoard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
		board := anyBoard(1).Draw(t, "board")
		cell := pick("%d", "%+d", "%d.0", `"%d"`, "%de0")
		var cells []string
		for _, pile := range board {
			cells = append(cells, fmt.Sprintf(cell, pile))
		}
		text := pick("", "# note\n", "Week 3\n\n") +
			fmt.Sprintf(pick("%s", "[%s]", "a = {%s};", "Input: %s"), strings.Join(cells, pick(" ", ", ", ";", "\t", " | "))) +
			pick("", "\n", " # note\n\n")
		text = pick("", "\ufeff") + strings.NewReplacer("\n", pick("\n", "\r\n", "\r"), "-", pick("-", "−")).Replace(text)
		if got, err := Read(t.Context(), strings.NewReader(text), Auto); !slices.Equal(got, board) {
			t.Fatalf("%q: got %v, %v", text, got, err)
		}
	})
}

// FuzzRead checks that any text gives an error or boards that survive being
// written, and that Read and ReadAll never accept a text in different senses.
func FuzzRead(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.*")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	for _, text := range []string{"int a[2] = {1, 2};", `[{"pile": 1}, {"a": [2], "board": []}]`, "[1] 4\n[2] np.int64(3)", "i,pile\n0,\"1,000\"", "n = 2\n1\n/* */2\nOutput: 3"} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, format := range []Format{Auto, Plain, Counted, Cases, Lines, JSON} {
			board, errOne := Read(t.Context(), bytes.NewReader(text), format)
			boards, err := ReadAll(t.Context(), bytes.NewReader(text), format)
			if err != nil {
				if strings.ContainsAny(err.Error(), "\n\x1b") {
					t.Fatalf("as %q: raw text in %q", format, err)
				}
				continue
			}
			if (errOne == nil) != (len(boards) == 1) || errOne == nil && !slices.Equal(board, boards[0]) {
				t.Fatalf("as %q: Read gives %v, %v but ReadAll %v", format, board, errOne, boards)
			}
			var again bytes.Buffer
			if err := Write(&again, boards, Auto); err != nil {
				t.Fatal(err)
			}
			if got, err := ReadAll(t.Context(), &again, Auto); err != nil || !sameBoards(got, boards) {
				t.Fatalf("as %q: wrote %v, read %v, %v", format, boards, got, err)
			}
		}
	})
}
