package bindings

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/text"
	"cairn/core"
)

// diffTable is a diff table as a Lua value, or with a prefix a part of one: t[i].
type diffTable struct {
	*core.Table
	game   *game
	axes   []string
	prefix []int64
}

func tableFunctions() []*function {
	return []*function{{
		name: "diff_table", params: []param{boardParam(), gameParam()},
		summary: "The DP table: the mover's diff in every state.",
		details: "It is t[i][j] for piles i to j in ends and stone1, t[i][m] in stone2, t[i] in stone3, and t[h] from h = 0 in Nim, with one index for each heap. " +
			"A game of your own is indexed by its state if that is whole numbers. #, pairs, print, save and heatmap work on it. " +
			"Given a position, it is the table of the whole board.",
		example: "local t = diff_table{1, 5, 2}\nprint(t)\nprint(t[2][3])",
		run: func(c call) int {
			p := c.start(2)
			t, err := p.DiffTable(c.context())
			c.check(err)
			return c.results(c.wrap(diffTable{t, p.game, t.Axes(), nil}))
		},
	}, {
		name:    "table:get",
		params:  []param{required("self", kindDiffTable, ""), optional("state...", kindRest, "the values of a state, as in a position's .state")},
		summary: "The diff of one state in a diff table, in any game.",
		example: `print(diff_table({2, 7, 9, 4, 4}, "stone2"):get(1, 1))`,
		run: func(c call) int {
			t := c.self().(diffTable)
			state, err := encodeArguments(slices.Clone(t.prefix), c.L, 2)
			for k := 2; k <= c.L.GetTop() && t.game.definition == nil; k++ {
				c.checkValue(required("each value of the state", kindWhole, ""), c.L.Get(k))
			}
			c.check(err)
			return c.results(t.get(c, state))
		},
	}}
}

func (diffTable) class() string          { return "diff table" }
func (diffTable) fields() []string       { return []string{"get"} }
func (t diffTable) span() (lo, hi int64) { return t.Span(t.prefix...) }

func (t diffTable) text(c call) string {
	s, err := text.DiffTable(c.context(), t.Table, t.prefix, c.stateText, c.options.Width())
	c.check(err)
	return s
}

func (t diffTable) get(c call, state []int64) lua.LValue {
	diff, err := t.Get(c.context(), state...)
	c.check(err)
	return c.number(diff)
}

func (t diffTable) index(c call, key lua.LValue) lua.LValue {
	if textOf(key) == "get" {
		return c.classes.methods["table:get"]
	}
	k, ok := whole(key)
	if lo, hi := t.span(); !ok || k < lo || k > hi {
		return nil
	}
	t.prefix = append(slices.Clip(t.prefix), k)
	if len(t.prefix) < len(t.axes) {
		return c.wrap(t)
	}
	if !t.Has(t.prefix...) {
		return nil
	}
	return t.get(c, t.prefix)
}

// pairsByState goes through a table without axes: each key is a state, as a list.
func (t diffTable) pairsByState(c call) int {
	var states [][]int64
	for s := range t.States() {
		states = append(states, slices.Clone(s))
	}
	return c.iterate(func(c call) (lua.LValue, lua.LValue) {
		if len(states) == 0 {
			return nil, nil
		}
		s := states[0]
		states = states[1:]
		return c.list(c.decodeState(nil, s)...), t.get(c, s)
	})
}
