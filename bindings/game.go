package bindings

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"cairn/core"
)

// game is a game as a Lua value.
type game struct {
	*core.Game
	definition *lua.LTable  // of a game written in Lua; private, so it cannot change
	solver     *core.Solver // kept for loops over small boards
}

func (*game) class() string      { return "game" }
func (*game) fields() []string   { return []string{"name"} }
func (g *game) text(call) string { return g.Name() }

func (g *game) index(_ call, key lua.LValue) lua.LValue {
	if textOf(key) == "name" {
		return lua.LString(g.Name())
	}
	return nil
}

func (g *game) same(other *game) bool {
	return g == other || g.definition == nil && other.definition == nil && g.Name() == other.Name()
}

func sameGame(c call) int {
	a, okA := unwrap[*game](c.L.Get(1))
	b, okB := unwrap[*game](c.L.Get(2))
	return c.results(lua.LBool(okA && okB && a.same(b)))
}

// gamesKept bounds the games that a session remembers by name. A Nim variant
// may hold a long sequence of values.
const gamesKept = 16

// toGame returns the game that a name or a value stands for; nil is "ends".
func (s *session) toGame(v lua.LValue) (*game, error) {
	if g, ok := unwrap[*game](v); ok {
		return g, nil
	}
	name, ok := v.(lua.LString)
	if v == lua.LNil {
		name = "ends"
	} else if !ok {
		return nil, fmt.Errorf("game must be %s, got %s", kindGame, describe(v))
	}
	if g := s.games[string(name)]; g != nil {
		return g, nil
	}
	parsed, err := core.ParseGame(string(name))
	if err != nil {
		return nil, err
	}
	if len(s.games) == gamesKept {
		clear(s.games)
	}
	s.games[string(name)] = &game{Game: parsed}
	return s.games[string(name)], nil
}

func (c call) gameAt(k int) *game {
	g, err := c.toGame(c.L.Get(k))
	c.check(err)
	return g
}

func boardParam() param {
	return required("board", kindBoard, `a list of whole numbers, text such as "[1,5,2]", one number, or a position`)
}

func gameParam() param {
	return optional("game", kindGame, `a name or a value made by games.*; "ends" by default`)
}
