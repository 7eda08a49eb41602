// Package rowfile stores tables of results as CSV, JSON, JSON Lines and
// Markdown, and reads them back, also after a spreadsheet has saved them again.
//
// The bytes written are stored formats that every later release must read.
// docs/files.md describes them, and TestStoredBytes pins them.
package rowfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"cairn/internal/atomicfile"
	"cairn/internal/spell"
)

// A Table is rows of cells under named columns. A cell is nil, a bool, a
// float64, a string, or a []any of those. A row may be shorter than Columns,
// and its other cells are then nil.
type Table struct {
	Columns []string
	Rows    [][]any
}

// A Format is a way to store a table.
type Format string

// The formats.
const (
	CSV      Format = "csv"
	JSON     Format = "json"
	JSONL    Format = "jsonl"
	Markdown Format = "md"
)

// FormatOf returns the named format or, if named is "", the one that path's
// extension stands for. Letter case does not matter.
func FormatOf(path, named string) (Format, error) {
	name := named
	if name == "" {
		name = filepath.Ext(path)
	}
	switch f := Format(strings.ToLower(strings.TrimPrefix(name, "."))); f {
	case CSV, JSON, JSONL, Markdown:
		return f, nil
	case "ndjson":
		return JSONL, nil
	case "markdown":
		return Markdown, nil
	}
	switch {
	case named != "":
		return "", errFormat(Format(named))
	case name == "":
		return "", errors.New("the file name has no extension to tell the format; end it in .csv, .json, .jsonl or .md")
	}
	return "", spell.Unknown("extension", name, []string{".csv", ".json", ".jsonl", ".md"})
}

func errFormat(f Format) error {
	return spell.Unknown("format", string(f), []string{"csv", "json", "jsonl", "md"})
}

// Write writes the rows as they come, and keeps none of them.
func Write(w io.Writer, f Format, columns []string, rows iter.Seq[[]any]) error {
	e, err := newEncoder(f, columns)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 1<<16)
	out.Write(e.header())
	var line []byte
	for row := range rows {
		if line, err = e.appendRow(line[:0], row); err != nil {
			return err
		}
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	out.WriteString(e.trailer())
	return out.Flush()
}

// Read reads a table, and recognises its format by the content if f is "".
// Every row of the result is as long as Columns. JSON and JSON Lines name the
// columns only in the rows, so without rows they give no columns.
func Read(r io.Reader, f Format) (Table, error) {
	text, err := readText(r)
	if err != nil {
		return Table{}, err
	}
	if f == "" {
		f = sniff(text)
	}
	switch f {
	case CSV:
		return readCSV(text)
	case JSON, JSONL:
		return readJSON(text)
	case Markdown:
		return readMarkdown(text)
	}
	return Table{}, errFormat(f)
}

const maxBytes = 1 << 30

// readText returns all of r as UTF-8. Text that is neither that nor marked as
// UTF-16 is taken as Windows-1252, which Excel's plain "CSV" is in the West.
func readText(r io.Reader) (string, error) {
	var raw strings.Builder
	if _, err := io.Copy(&raw, io.LimitReader(r, maxBytes+1)); err != nil {
		return "", atomicfile.Cause(err)
	}
	text := raw.String()
	var err error
	switch {
	case len(text) > maxBytes:
		err = errors.New("the file is over the limit of 1 GiB; split it")
	case strings.HasPrefix(text, "PK\x03\x04"), strings.HasPrefix(text, "\xd0\xcf\x11\xe0"):
		err = errors.New("this is a workbook or an archive, not text; save it as CSV")
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"):
		text, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(text)
	case utf8.ValidString(text):
	case strings.Contains(text, "\x00"):
		err = errors.New("this is binary data, not text")
	default:
		text, err = charmap.Windows1252.NewDecoder().String(strings.TrimPrefix(text, "\ufeff"))
	}
	return unfence(strings.TrimPrefix(text, "\ufeff")), err
}

// unfence removes a Markdown code fence around the whole text, but keeps the
// numbering of the lines.
func unfence(text string) string {
	body, closed := strings.CutSuffix(strings.TrimRight(text, " \r\n"), "```")
	if i := strings.IndexAny(body, "\r\n"); closed && i >= 0 && strings.HasPrefix(body, "```") {
		return body[i:]
	}
	return text
}

// sniff is exact for what Write writes: CSV quotes a cell that starts like
// another format.
func sniff(text string) Format {
	start := strings.TrimLeft(text, " \t\r\n")
	if strings.HasPrefix(start, "[") || strings.HasPrefix(start, "{") {
		return JSON
	}
	if strings.HasPrefix(start, "|") {
		return Markdown
	}
	head, _, _ := strings.Cut(start[:min(len(start), 4096)], `"`)
	for line := range strings.Lines(head) {
		if isDelimiterRow(line) {
			return Markdown
		}
	}
	return CSV
}

func checkColumns(columns []string) error {
	seen := make(map[string]bool, len(columns))
	for _, name := range columns {
		if seen[name] {
			return fmt.Errorf("two columns are named %q; rename one", name)
		}
		seen[name] = true
	}
	return nil
}
