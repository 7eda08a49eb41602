package bindings

import (
	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/text"
	"cairn/core"
)

// position is a position as a Lua value.
type position struct {
	*core.Position
	game *game
}

func positionFunctions() []*function {
	self := required("self", kindPosition, "")
	return []*function{{
		name: "position", params: []param{boardParam(), gameParam()},
		summary: "The first position of a game, to be stepped through.",
		details: "A position never changes. It has .board (what is left), .state (a list), .player, .first, .second, .over and .game; " +
			"in ends and stone1 also .left and .right, the two end piles, and in stone2 .m. It may stand in for a board.",
		example: "local p = position{1, 5, 2}:play \"left\"\nprint(p.player, p.left, p.right, predict(p))",
		run:     func(c call) int { return c.results(c.wrap(c.start(2))) },
	}, {
		name: "position:legal", params: []param{self},
		summary: "The legal moves, as a list.",
		example: `show(position({5, 1}, "nim"):legal())`,
		run: func(c call) int {
			moves, err := c.self().(position).Legal(c.context())
			c.check(err)
			list := c.L.CreateTable(len(moves), 0)
			for k, m := range moves {
				list.RawSetInt(k+1, c.moveValue(m))
			}
			return c.results(list)
		},
	}, {
		name: "position:play", params: []param{self, required("move", kindText|kindWhole, "a legal move")},
		summary: "The position after a move.",
		example: `print(position{1, 5, 2}:play "right")`,
		run: func(c call) int {
			p := c.self().(position)
			m, err := toMove(c.L.Get(2))
			c.check(err)
			p.Position, err = p.Play(m)
			c.check(err)
			return c.results(c.wrap(p))
		},
	}}
}

// start returns the position that the first argument is or begins, in the game
// that is argument gameArg.
func (c call) start(gameArg int) position {
	g := c.gameAt(gameArg)
	if p, ok := unwrap[position](c.L.Get(1)); ok {
		if c.L.Get(gameArg) != lua.LNil && !g.same(p.game) {
			c.failf("the position belongs to the game %q, not %q; leave the game out, or pass the position's .board", p.game.Name(), g.Name())
		}
		return p
	}
	board, err := c.toBoard(nil, c.L.Get(1))
	c.check(err)
	p, err := core.NewPosition(board, g.Game)
	c.check(err)
	return position{p, g}
}

func (position) class() string { return "position" }

func (p position) text(c call) string {
	return text.Paragraph("", p.game.Name()+": "+text.Position(p.Position), c.options.Width())
}

func (p position) fields() []string {
	names := []string{"board", "state", "player", "first", "second", "over", "game", "legal", "play"}
	switch p.game.Family() {
	case "ends", "stone1":
		return append(names, "left", "right")
	case "stone2":
		return append(names, "m")
	}
	return names
}

func (p position) index(c call, key lua.LValue) lua.LValue {
	first, second := p.Scores()
	switch name, family := textOf(key), p.game.Family(); name {
	case "legal":
		return c.classes.methods["position:legal"]
	case "play":
		return c.classes.methods["position:play"]
	case "board":
		return c.numberList(p.Left())
	case "state":
		return c.list(c.decodeState(nil, p.State())...)
	case "player":
		return lua.LString(p.Player().String())
	case "first":
		return c.number(first)
	case "second":
		return c.number(second)
	case "game":
		return c.wrap(p.game)
	case "over":
		n, err := p.NumMoves()
		c.check(err)
		return lua.LBool(n == 0)
	case "left", "right":
		switch piles := p.Left(); {
		case family != "ends" && family != "stone1" || len(piles) == 0:
			return lua.LNil
		case name == "left":
			return c.number(piles[0])
		default:
			return c.number(piles[len(piles)-1])
		}
	case "m":
		if family == "stone2" {
			return c.number(p.State()[1])
		}
	}
	return nil
}
