package core

import "context"

// A Game is a set of rules together with the fastest way known to solve them.
type Game struct {
	name    string
	family  string
	tieWins bool
	scoring scoring
	nim     *nimGame // nil unless the family is "nim"

	// open returns new rules, and a fast solver over them or nil for the
	// general search.
	open func() (rules, solver)
	// table lays out the diff table of the board that r is set to. When it is
	// nil, the table holds the states that the general search meets.
	table     func(ctx context.Context, r rules) (layout, error)
	maxStates int // for the general search; 0 is defaultMaxStates
}

// scoring says how the scores of a best line can be found.
type scoring int8

const (
	byLine   scoring = iota // only by playing the line out
	allTaken                // every pile goes to a player, so they follow from the diff
	noScores                // they are 0
)

// Name returns the game's canonical name, such as "stone2{factor=3}".
func (g *Game) Name() string { return g.name }

// Family returns the name of the built-in game that g is or varies, or "" for
// a game made by [Define].
func (g *Game) Family() string { return g.family }

// Wins reports whether a diff counts as a win for the mover in this game.
func (g *Game) Wins(diff int64) bool { return diff > 0 || diff == 0 && g.tieWins }

// move is a legal move in the compact form that only its rules understand.
type move struct {
	n  int64
	at int32
}

// rules are a game's rules, applied to one board at a time. A state is a short
// list of integers that the caller owns.
//
// nth, find, gain and apply may be called only for the state last given to count.
type rules interface {
	// setBoard checks the board, keeps it, and appends the first state to dst.
	setBoard(board, dst []int64) ([]int64, error)
	// count returns the number of legal moves.
	count(s []int64) (int64, error)
	// nth returns move k, from 0, in the order in which moves are listed.
	nth(s []int64, k int64) move
	// find returns the legal move that m names.
	find(s []int64, m Move) (move, bool)
	gain(s []int64, m move) int64
	// apply turns s into the next state, and says if the mover keeps the turn.
	apply(s []int64, m move) (next []int64, again bool)
	// final is the mover's diff in a state with no moves.
	final(s []int64) (int64, error)
	label(m move) Move
	// left returns the piles still in play, without copying them.
	left(s []int64) []int64
	describe(s []int64) string
}

// A solver finds the diff of any state of the board that its rules are set to.
type solver interface {
	// forget discards what is known, because the board has changed.
	forget()
	value(ctx context.Context, s []int64) (int64, error)
}

// A chooser is a solver that finds the best move faster than trying each one.
type chooser interface {
	best(ctx context.Context, s []int64) (move, error)
}

// A tracer is a solver that values all the states of a line faster than one by
// one. It returns the diff before each step, and last the diff of end.
type tracer interface {
	trace(ctx context.Context, steps []step, end []int64) ([]int64, error)
}

// A grabber is rules that may find the first move of the largest gain faster than
// by trying each one.
type grabber interface {
	greediest(s []int64) (m move, found bool)
}

// A follower is rules whose states are long. They keep totals of one state up to
// date while it is played in place, until they are told to follow nil.
type follower interface {
	follow(s []int64)
}

// A measurer is rules that know, before play, the fewest moves a game can last.
type measurer interface {
	fewestMoves(s []int64) int64
}
