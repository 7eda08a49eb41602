package bindings

import (
	"cmp"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"cairn/core"
)

func defineFunctions() []*function {
	return []*function{{
		name: "games.define", params: []param{required("definition", kindOptions, "")},
		options: []param{
			optional("name", kindText, `labels the game in results; "game" by default`),
			required("start", kindFunction, "function(board), which returns the values of the first state"),
			required("moves", kindFunction, "function(board, move, state...), which calls move(label, gain, next state...) for each legal move, or move.again(...) for one that keeps the turn"),
			optional("final", kindWhole|kindFunction, "the mover's diff when no move is left (-1: loses), or function(board, state...); 0 by default"),
			optional("tie_wins", kindFlag, "true if predict counts a tie as a win"),
			optional("prepare", kindFunction, "function(board), run once; the other functions get its result in place of the board"),
			optional("max_states", kindCount, "the most states to search; 20,000,000 by default"),
		},
		summary: "A game of your own: its rules in Lua, its search in Go.",
		details: "A state is numbers, strings, booleans or lists of those, compared by content. Everything that the moves depend on must be in it. " +
			"A label is text or a whole number, and a gain is a whole number. final counts in the diff but not in the scores.",
		example: `local squares = games.define{
  name = "squares", final = -1,
  start = function(board) return board[1] end,
  moves = function(board, move, n)
    for k = 1, math.sqrt(n) do move(k * k, 0, n - k * k) end
  end,
}
print(predict(7, squares))`,
		run: func(c call) int {
			definition := c.L.CreateTable(0, 7)
			for _, p := range c.function.options {
				definition.RawSetString(p.name, c.optionsAt(1).get(p.name))
			}
			g, err := c.define(definition)
			c.check(err)
			return c.results(c.wrap(g))
		},
	}, {
		name:   "games.check",
		params: []param{required("game", kindGame, "the game to check"), optional("options", kindOptions, "")},
		options: append([]param{
			optional("boards", kindList, "the boards to try, in place of random ones"),
			optional("n", kindWhole|kindList, "the sizes of the random boards; 1 to 8 by default"),
		}, optional("min", kindWhole, "their least pile; 1 by default"), optional("max", kindWhole, "their largest pile; 9 by default")),
		summary: "Looks for the usual mistakes in a game's rules.",
		details: "On small boards it compares the memoised search with a plain one, and asks for each state's moves more than once. " +
			"It returns true, or raises an error that names the board and the state.",
		example: `print(games.check(games.define{
  start = function(board) return 1 end,
  moves = function(board, move, i) if board[i] then move("take", board[i], i + 1) end end,
}))`,
		run: checkGame,
	}}
}

// define makes a game from a checked definition that nobody else holds.
func (s *session) define(definition *lua.LTable) (*game, error) {
	o := options{definition}
	made, err := core.Define(core.Definition{
		Name: o.text("name"), TieWins: o.flag("tie_wins"), MaxStates: int(o.whole("max_states", 0)),
		Rules: func(board []int64) (core.Rules, error) { return s.rules(o, board) },
	})
	return &game{Game: made, definition: definition}, err
}

// rules runs a definition's prepare and start for one board.
func (s *session) rules(o options, piles []int64) (rules core.Rules, err error) {
	var board lua.LValue = s.numberList(piles)
	if o.has("prepare") {
		if board, err = s.ask(o.get("prepare"), board); err != nil {
			return rules, err
		}
	}
	start, err := s.callback(o.get("start"), board)
	if err != nil {
		return rules, err
	}
	for k, v := range start {
		if rules.Start, err = encodeValue(rules.Start, v, 0); err != nil {
			return rules, fmt.Errorf("value %d that start returns: %w", k+1, err)
		}
	}
	moves, final, move := o.get("moves"), o.get("final"), s.moveFunction()
	var args []lua.LValue
	var guarded *lua.LState // where a search is running, under one protected call
	rules.Describe = func(state []int64) string { return "state " + s.stateText(state) }
	rules.Guard = func(search func() error) (err error) {
		outer := s.mover.asked
		_, raised := s.callback(s.vm.L.NewFunction(func(L *lua.LState) int {
			guarded, s.thread = L, L
			err = search()
			return 0
		}))
		guarded, s.mover.asked = nil, outer
		return cmp.Or(raised, err)
	}
	rules.Moves = func(state []int64, list *core.MoveList) (err error) {
		outer := s.mover.asked
		s.mover.asked = asked{list, state}
		args = s.decodeState(append(args[:0], board, move), state)
		if guarded == nil {
			_, err = s.callback(moves, args...)
		} else {
			guarded.Push(moves)
			for _, arg := range args {
				guarded.Push(arg)
			}
			guarded.Call(len(args), 0)
			s.thread = guarded
		}
		s.mover.asked = outer
		return err
	}
	rules.Final = func(state []int64) (int64, error) {
		if final.Type() != lua.LTFunction {
			return wholeOr(final, 0), nil
		}
		v, err := s.ask(final, s.decodeState([]lua.LValue{board}, state)...)
		diff, ok := whole(v)
		if err == nil && !ok {
			err = fmt.Errorf("final must return a whole number, got %s at state %s", describe(v), s.stateText(state))
		}
		return diff, err
	}
	return rules, nil
}

// mover is the `move` that a game's rules are given, and where its calls go.
type mover struct {
	value *lua.LTable
	asked
	next []int64
}

// asked is the state whose moves are being listed, if list is not nil.
type asked struct {
	list *core.MoveList
	from []int64
}

func (s *session) moveFunction() lua.LValue {
	if s.mover.value == nil {
		L := s.vm.L
		meta := L.CreateTable(0, 1)
		meta.RawSetString("__call", L.NewFunction(func(L *lua.LState) int { return s.addMove(L, 2, false) }))
		s.mover.value = L.CreateTable(0, 1)
		s.mover.value.RawSetString("again", L.NewFunction(func(L *lua.LState) int { return s.addMove(L, 1, true) }))
		s.mover.value.Metatable = meta
	}
	return s.mover.value
}

// addMove lists the move whose label is argument first. It is the inner loop of
// every search of a user's game, so it skips the declared checks.
func (s *session) addMove(L *lua.LState, first int, again bool) int {
	m := &s.mover
	if m.list == nil {
		L.RaiseError("move: it can be called only while the game's moves function runs")
	}
	label, err := toMove(L.Get(first))
	gain, ok := whole(L.Get(first + 1))
	if err == nil && !ok {
		err = fmt.Errorf("the gain of move %s must be a whole number, got %s", inline(L.Get(first)), describe(L.Get(first+1)))
	}
	if err == nil {
		m.next, err = encodeArguments(m.next[:0], L, first+2)
	}
	switch {
	case err != nil:
		call{s, L, &function{name: "move"}}.failf("at state %s: %v", s.stateText(m.from), err)
	case again:
		m.list.AddAgain(label, gain, m.next...)
	default:
		m.list.Add(label, gain, m.next...)
	}
	return 0
}
