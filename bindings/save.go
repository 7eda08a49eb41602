package bindings

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/core/boardfile"
	"cairn/internal/atomicfile"
	"cairn/internal/rowfile"
	"cairn/internal/spell"
)

// A source is rows that are made as they are written, since a view may have
// hundreds of millions. If it stops early, err says why.
type source struct {
	columns []string
	rows    iter.Seq[[]any]
	err     error
}

func save(c call) int {
	path, named := c.L.ToString(2), strings.ToLower(textOf(c.L.Get(3)))
	boardFormats := []string{"plain", "counted", "cases", "lines"}
	format, unknown := rowfile.FormatOf(path, named)
	switch {
	case path == "-" && named == "":
		format, unknown = rowfile.CSV, nil
	case unknown != nil && named != "" && !slices.Contains(boardFormats, named):
		c.check(spell.Unknown("format", named, append([]string{"csv", "json", "jsonl", "md"}, boardFormats...)))
	}
	var write func(io.Writer) error
	switch boards, single, isBoards := c.boardsAt(1); {
	case isBoards && unknown != nil:
		write = func(w io.Writer) error { return boardfile.Write(w, boards, boardfile.Format(named)) }
	case isBoards && format == rowfile.JSON:
		write = func(w io.Writer) error { return boardfile.Write(w, boards, boardfile.JSON) }
	case isBoards && (format == rowfile.JSONL || format == rowfile.CSV && (!single || len(boards[0]) == 0)):
		write = func(w io.Writer) error { return c.writeBoardLines(w, boards, format) }
	case slices.Contains(boardFormats, named):
		c.failf("the format %q is for boards, and the value is not a board or a list of boards", named)
	default:
		c.check(aboutPath(path, unknown))
		rows := c.sourceAt(1)
		write = func(w io.Writer) error { return cmp.Or(rowfile.Write(w, format, rows.columns, rows.rows), rows.err) }
	}
	if path == "-" {
		c.check(write(c.out))
	} else {
		c.check(aboutPath(path, atomicfile.Write(path, write)))
	}
	return 0
}

// writeBoardLines writes a board a line. CSV gets bare cells, unless they would
// not be recognised as the same boards.
func (c call) writeBoardLines(w io.Writer, boards [][]int64, format rowfile.Format) error {
	lines := func(open, close string) *bytes.Buffer {
		var b bytes.Buffer
		for _, board := range boards {
			b.WriteString(open + joinPiles(board, ",") + close + "\n")
		}
		return &b
	}
	if format == rowfile.CSV {
		bare := lines("", "").Bytes()
		if back, err := boardfile.ReadAll(c.context(), bytes.NewReader(bare), boardfile.Auto); err == nil && slices.EqualFunc(back, boards, slices.Equal) {
			_, err = w.Write(bare)
			return err
		}
	}
	_, err := lines("[", "]").WriteTo(w)
	return cmp.Or(err, c.context().Err())
}

// boardsAt returns an argument as boards, if it is one or a list of them.
func (c call) boardsAt(k int) (boards [][]int64, single, ok bool) {
	t, isTable := c.L.Get(k).(*lua.LTable)
	if !isTable || metaField(t, "columns") != lua.LNil || t.Len() == 0 && keyAfterList(t) != lua.LNil {
		return nil, false, false
	}
	values := []lua.LValue{t}
	first, nested := t.RawGetInt(1).(*lua.LTable)
	if nested {
		if first.Len() == 0 && keyAfterList(first) != lua.LNil {
			return nil, false, false
		}
		var err error
		values, err = items("boards", t)
		c.check(err)
	}
	for k, v := range values {
		name := "board"
		if nested {
			name = fmt.Sprintf("boards[%d]", k+1)
		}
		board, err := wholes(nil, name, v)
		c.check(err)
		boards = append(boards, board)
	}
	return boards, !nested, true
}

// sourceAt returns an argument as rows.
func (c call) sourceAt(k int) *source {
	v := c.L.Get(k)
	if l, ok := unwrap[*line](v); ok {
		return l.source(c)
	}
	if t, ok := unwrap[diffTable](v); ok {
		return t.source(c)
	}
	t := c.L.CheckTable(k)
	if t.RawGetInt(1).Type() == lua.LTNumber || t.Len() == 0 && keyAfterList(t) == lua.LNil && t.Metatable == lua.LNil {
		return c.columnSource("pile", t)
	}
	if first, ok := t.RawGetInt(1).(*lua.LTable); ok && (first.Len() > 0 || keyAfterList(first) == lua.LNil && t.Metatable == lua.LNil) {
		return c.columnSource("board", t)
	}
	if t.Len() == 0 && keyAfterList(t) != lua.LNil {
		t = c.list(t)
	}
	stored := c.storedRows(t)
	return &source{columns: stored.Columns, rows: slices.Values(stored.Rows)}
}

// columnSource makes a list into one column.
func (c call) columnSource(name string, list *lua.LTable) *source {
	s := &source{columns: []string{name}}
	s.rows = func(yield func([]any) bool) {
		row := make([]any, 1)
		for k := range list.Len() {
			if row[0], s.err = toCell(list.RawGetInt(k+1), 0); s.err != nil || !yield(row) {
				return
			}
		}
	}
	return s
}

func (l *line) source(c call) *source {
	s := &source{columns: []string{"step", "player", "move", "gain", "first", "second", "loss"}}
	s.rows = func(yield func([]any) bool) {
		for k := range l.Len() {
			var loss int64
			if loss, s.err = l.Loss(c.context(), k); s.err == nil {
				s.err = c.context().Err()
			}
			step := l.Step(k)
			var move any = step.Move.String()
			if n, ok := step.Move.Number(); ok {
				move = float64(n)
			}
			if s.err != nil || !yield([]any{float64(k + 1), step.Player.String(), move, float64(step.Gain), float64(step.First), float64(step.Second), float64(loss)}) {
				return
			}
		}
	}
	return s
}

// source has a row for each cell: its axes, or else its state as a list, and
// then its diff.
func (t diffTable) source(c call) *source {
	s := &source{columns: append(slices.Clone(t.axes), "diff")}
	if len(t.axes) == 0 {
		s.columns = []string{"state", "diff"}
	}
	s.rows = func(yield func([]any) bool) {
		row := make([]any, len(s.columns))
		for state := range t.States() {
			if s.err = c.context().Err(); s.err != nil {
				return
			}
			if !slices.Equal(state[:len(t.prefix)], t.prefix) {
				continue
			}
			for k := range t.axes {
				row[k] = float64(state[k])
			}
			if len(t.axes) == 0 {
				row[0], _ = toCell(c.list(c.decodeState(nil, state)...), -1) // every state is a cell
			}
			var diff int64
			diff, s.err = t.Get(c.context(), state...)
			if row[len(row)-1] = float64(diff); s.err != nil || !yield(row) {
				return
			}
		}
	}
	return s
}
