package bindings

import (
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// A source is rows that are made as they are written, since a view may have
// hundreds of millions. If it stops early, err says why.
type source struct {
	columns []string
	rows    iter.Seq[[]any]
	err     error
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
	if t.Len() == 0 && keyAfterList(t) != lua.LNil {
		t = c.list(t)
	}
	stored := c.storedRows(t)
	return &source{columns: stored.Columns, rows: slices.Values(stored.Rows)}
}

// pileSource makes a board into one column.
func pileSource(board []int64) *source {
	return &source{columns: []string{"pile"}, rows: func(yield func([]any) bool) {
		for _, pile := range board {
			if !yield([]any{float64(pile)}) {
				return
			}
		}
	}}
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
