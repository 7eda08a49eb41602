// Package core solves two-player take-away games: any game of the form
//
//	diff(state) = max over moves of (gain - diff(next))
//
// where diff is the mover's score minus the other player's under best play.
//
// A board is a slice of piles. A nil *Game means Predict the Winner. [Predict],
// [Solve], [BestLine] and [DiffTable] answer for a whole board, a [Position]
// for any point of a game, and a [Solver] for many boards without allocating.
//
// A Game may be shared between goroutines. A Solver may not, nor may the
// positions, lines and tables that stem from one call of [NewPosition], since
// they share what has been worked out; see [Position.Clone].
package core
