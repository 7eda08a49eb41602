package core

// Predict the Winner and Stone Game: the piles lie in a row, and a move takes
// the left or the right one. The state is (i, j): piles i to j are left,
// counted from 1.

import (
	"strings"

	"cairn/internal/words"
)

// Ends returns Predict the Winner, in which a tie counts as a win for the mover.
func Ends() *Game { return endsGame("ends", true) }

// Stone1 returns Stone Game: the rules of [Ends], but a tie is not a win.
func Stone1() *Game { return endsGame("stone1", false) }

func endsGame(name string, tieWins bool) *Game {
	return &Game{
		name: name, family: name, tieWins: tieWins, scoring: allTaken,
		open: func() (rules, solver) {
			r := &endsRules{}
			return r, &endsSolver{rules: r}
		},
		table: endsLayout,
	}
}

// A side is move.n in these games, and the index in the state that it changes.
const (
	leftSide  = 0
	rightSide = 1
)

type endsRules struct{ board []int64 }

func (r *endsRules) setBoard(board, dst []int64) ([]int64, error) {
	r.board = board
	return append(dst, 1, int64(len(board))), checkSum(board)
}

func (r *endsRules) count(s []int64) (int64, error) { return min(2, s[1]-s[0]+1), nil }
func (r *endsRules) nth(_ []int64, k int64) move    { return move{n: k} }
func (r *endsRules) gain(s []int64, m move) int64   { return r.board[s[m.n]-1] }
func (r *endsRules) final([]int64) (int64, error)   { return 0, nil }
func (r *endsRules) left(s []int64) []int64         { return r.board[s[0]-1 : s[1]] }
func (r *endsRules) describe(s []int64) string      { return words.Board(r.left(s)) }
func (r *endsRules) fewestMoves(s []int64) int64    { return s[1] - s[0] + 1 }

func (r *endsRules) find(s []int64, m Move) (move, bool) {
	switch strings.ToLower(m.name) {
	case "left", "l":
		return move{n: leftSide}, s[0] <= s[1]
	case "right", "r":
		return move{n: min(rightSide, s[1]-s[0])}, s[0] <= s[1] // the last pile is the left one
	}
	return move{}, false
}

func (r *endsRules) apply(s []int64, m move) ([]int64, bool) {
	s[m.n] += 1 - 2*m.n
	return s, false
}

func (r *endsRules) label(m move) Move { return NamedMove([...]string{"left", "right"}[m.n]) }
