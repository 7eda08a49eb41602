package bindings

import (
	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/text"
	"cairn/core"
)

// line is a line as a Lua value.
type line struct {
	*core.Line
	game  *game
	moves *lua.LTable // made when first asked for, so that line.moves[k] is cheap
}

func (c call) line(l *core.Line, g *game, err error) int {
	c.check(err)
	return c.results(c.wrap(&line{Line: l, game: g}))
}

func (*line) class() string          { return "line" }
func (l *line) span() (lo, hi int64) { return 1, int64(l.Len()) }

func (*line) fields() []string {
	return []string{"outcome", "diff", "first", "second", "moves", "position"}
}

func (l *line) text(c call) string {
	s, err := text.Line(c.context(), l.Line, c.options.Width())
	c.check(err)
	return s
}

func (l *line) index(c call, key lua.LValue) lua.LValue {
	if k, ok := whole(key); ok && 1 <= k && k <= int64(l.Len()) {
		return l.step(c, int(k-1))
	}
	switch r := l.Result(); textOf(key) {
	case "outcome":
		return lua.LString(r.Outcome())
	case "diff":
		return c.number(r.Diff)
	case "first":
		return c.number(r.First)
	case "second":
		return c.number(r.Second)
	case "position":
		return c.wrap(position{l.End(), l.game})
	case "moves":
		if l.moves == nil {
			l.moves = c.L.CreateTable(l.Len(), 0)
			for k := range l.Len() {
				l.moves.RawSetInt(k+1, c.moveValue(l.Step(k).Move))
			}
		}
		return l.moves
	}
	return nil
}

// step returns the record of move k. Where its loss would take a solve that may
// be long, the record gets it only when asked, through a metatable of its own.
func (l *line) step(c call, k int) *lua.LTable {
	s := l.Step(k)
	record := c.record(
		field{"player", lua.LString(s.Player.String())}, field{"move", c.moveValue(s.Move)}, field{"gain", c.number(s.Gain)},
		field{"first", c.number(s.First)}, field{"second", c.number(s.Second)})
	family := l.game.Family()
	if l.LossKnown(k) || family != "" && family != "nim" && len(l.Start().Left()) <= smallBoard {
		record.RawSetString("loss", l.loss(c, k))
		return record
	}
	meta := c.L.CreateTable(2, 2)
	for key, value := range entries(c.classes.step) {
		meta.RawSet(key, value)
	}
	meta.RawSetInt(1, c.wrap(l))
	meta.RawSetInt(2, c.number(int64(k)))
	record.Metatable = meta
	return record
}

func (l *line) loss(c call, k int) lua.LValue {
	loss, err := l.Loss(c.context(), k)
	c.check(err)
	return c.number(loss)
}

// settle gives a step's record its loss, if it is still waiting for it.
func (c call) settle(record *lua.LTable) {
	meta, ok := record.Metatable.(*lua.LTable)
	if !ok {
		return
	}
	if l, ok := unwrap[*line](meta.RawGetInt(1)); ok {
		if k, ok := whole(meta.RawGetInt(2)); ok && 0 <= k && k < int64(l.Len()) {
			record.RawSetString("loss", l.loss(c, int(k)))
			record.Metatable = c.classes.record
		}
	}
}

func lateLoss(c call) int {
	record := c.L.CheckTable(1)
	if textOf(c.L.Get(2)) == "loss" {
		c.settle(record)
	}
	return c.results(record.RawGet(c.L.Get(2)))
}
