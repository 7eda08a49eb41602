// Package counterexample looks for the smallest board on which a claim, or an
// outside program, is wrong.
//
// Smallest means fewest piles, then least sum of absolute values, then first in
// dictionary order. A search tries small boards in that order, then random and
// edge-heavy ones. Once a board fails it shrinks it, and goes back to the order
// to look for a smaller one, or to prove that there is none.
package counterexample

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"cairn/core"
	"cairn/internal/progress"
	"cairn/internal/words"
)

// Options say which boards to try, and how many.
type Options struct {
	Sizes    []int // the numbers of piles
	Min, Max int64
	Distinct bool
	Total    core.Parity
	Where    func(board []int64) (bool, error) // nil allows every board

	// Trials bounds the boards tried in search of a failure. Shrinking it, and
	// looking for a smaller one, may each take as many again.
	Trials   int64
	Seed     int64
	NoShrink bool // stop at the first board that fails
}

// A Report is the outcome of a search.
type Report struct {
	Board      []int64 // nil when none failed
	Tried      int64
	Minimal    bool // every board smaller than Board was tried
	Exhaustive bool // none failed, and every board was tried
}

// Find returns the smallest board found for which claim is false. The claim must
// not change or keep the board.
func Find(ctx context.Context, o Options, claim func(board []int64) (bool, error)) (Report, error) {
	return run(ctx, o, func(boards [][]int64) (int, error) {
		for k, board := range boards {
			if holds, err := claim(board); err != nil {
				return 0, onBoard(board, err)
			} else if !holds {
				return k, nil
			}
		}
		return len(boards), nil
	})
}

func onBoard(board []int64, err error) error {
	if len(board) > 1000 {
		return fmt.Errorf("on the board %s of %s: %w", words.Board(board), words.Count(len(board), "pile"), err)
	}
	return fmt.Errorf("on the board {%s}: %w", words.Join(board, ", "), err)
}

// A tester returns the index of the first of some boards that fails, or their
// number. Batches do not depend on how it does that, so nor does the result.
type tester func(boards [][]int64) (int, error)

// errEnough from a tester ends the search with the board that has just failed.
var errEnough = errors.New("enough")

// Effort is counted in boards drawn. One that is tried counts as perTrial, so
// that a filter may turn down many for each that it lets through.
const perTrial = 100

const (
	batchBoards     = 32
	batchPiles      = 1 << 20
	rememberedPiles = 32      // longer boards are not remembered,
	remembered      = 1 << 20 // nor are more than these
)

type search struct {
	Options
	ctx     context.Context
	test    tester
	orders  []*order // one for each size that has boards, ascending
	best    []int64  // the smallest failing board so far
	tried   int64
	planned int64 // what tried will be if all the effort granted so far is used
	seen    map[string]bool
	err     error // once set, nothing more is tried
}

func run(ctx context.Context, o Options, test tester) (Report, error) {
	s := &search{Options: o, ctx: ctx, test: test, seen: map[string]bool{}, planned: o.Trials}
	if err := s.prepare(); err != nil {
		return Report{}, err
	}
	defer func() {
		for _, order := range s.orders {
			order.close()
		}
	}()
	effort := min(s.Trials, core.MaxValue) * perTrial
	effort -= s.smallFirst(effort)
	if s.best == nil && !s.settled() {
		s.try(s.randomBoards(), effort, batchBoards)
	}
	if s.best != nil && !s.NoShrink {
		s.shrink()
		s.planned = s.tried + s.Trials
		for effort = min(s.Trials, core.MaxValue) * perTrial; effort > 0 && s.err == nil && !s.settled(); {
			before := s.best
			if effort -= s.inRounds(effort); compare(s.best, before) == 0 {
				break
			}
			s.shrink()
		}
	}
	if s.err == nil && s.tried == 0 {
		s.err = errors.New("where turned down every board drawn; loosen it, or narrow n, min and max to the boards that it wants")
	}
	if s.err != nil && s.err != errEnough {
		return Report{}, s.err
	}
	return Report{s.best, s.tried, s.best != nil && s.settled(), s.best == nil && s.settled()}, nil
}

func (s *search) boards(n int) core.Boards {
	return core.Boards{N: n, Min: s.Min, Max: s.Max, Distinct: s.Distinct, Total: s.Total}
}

// prepare keeps the sizes at which the constraints can be met.
func (s *search) prepare() error {
	if s.Trials < 1 {
		return fmt.Errorf("trials must be at least 1, got %d", s.Trials)
	}
	empty := errors.New("n is an empty list")
	sizes := slices.Compact(slices.Sorted(slices.Values(s.Sizes)))
	s.Sizes = nil
	for _, n := range sizes {
		if err := (core.Boards{N: n, Min: s.Min, Max: s.Max}).Check(); err != nil {
			return err
		}
		if err := s.boards(n).Check(); err != nil {
			empty = err
			continue
		}
		s.Sizes, s.orders = append(s.Sizes, n), append(s.orders, &order{boards: s.boards(n)})
	}
	if s.Sizes == nil {
		return empty
	}
	return nil
}

// smallFirst takes each size whole while that fits in half the effort, or in
// all of it if that covers every board, and spreads half of what remains of
// that over the other sizes. It returns the effort used.
func (s *search) smallFirst(effort int64) (used int64) {
	var all float64
	for _, order := range s.orders {
		all += order.count()
	}
	if all*perTrial > float64(effort) {
		effort /= 2
	}
	for _, order := range s.orders {
		if s.best != nil || order.count()*perTrial > float64(effort-used) {
			break
		}
		used += s.try(s.below(order), effort-used, batchBoards)
	}
	if s.best == nil {
		used += s.inRounds((effort - used) / 2)
	}
	return used
}

// inRounds goes on in order within every size, the small ones most, until a
// board fails. It returns the effort used.
func (s *search) inRounds(effort int64) (used int64) {
	before := s.best
	for share, progressed := int64(4), true; progressed; share = min(2*share, 1<<40) {
		progressed = false
		rank := int64(0)
		for _, order := range s.orders {
			if used >= effort || s.err != nil || !slices.Equal(before, s.best) || (before == nil) != (s.best == nil) {
				return used
			}
			if s.pending(order) != nil {
				rank++
				used += s.try(s.below(order), min(effort-used, max(1, share/rank)*perTrial), batchBoards)
				progressed = true
			}
		}
	}
	return used
}

// pending returns the order's next board, unless it is no smaller than the best.
func (s *search) pending(o *order) []int64 {
	if s.best != nil && o.boards.N > len(s.best) {
		return nil
	}
	if board := o.peek(); board != nil && (s.best == nil || compare(board, s.best) < 0) {
		return board
	}
	return nil
}

func (s *search) below(o *order) func() []int64 {
	return func() []int64 {
		board := s.pending(o)
		if board != nil {
			o.pop()
		}
		return board
	}
}

// settled reports whether every board smaller than the best has been tried.
func (s *search) settled() bool {
	return !slices.ContainsFunc(s.orders, func(o *order) bool {
		return s.pending(o) != nil || o.boards.N > orderedPiles && (s.best == nil || o.boards.N <= len(s.best))
	})
}

// try tests boards from next until it gives nil, one fails, or the effort is
// spent. It returns the effort used.
func (s *search) try(next func() []int64, effort int64, batchSize int) (used int64) {
	for more := true; more && used < effort && s.err == nil; {
		var batch [][]int64
		for piles := 0; len(batch) < batchSize && piles < batchPiles && used < effort && s.err == nil; {
			board := next()
			if more = board != nil; !more {
				break
			}
			if used++; s.admit(board) {
				batch, piles, used = append(batch, board), piles+len(board), used+perTrial-1
			}
		}
		if s.err != nil {
			break
		}
		var failed int
		failed, s.err = s.test(batch)
		s.tried += int64(min(failed+1, len(batch)))
		progress.From(s.ctx)(progress.Update{Unit: "boards", Done: s.tried, Total: max(s.planned, s.tried)})
		if (s.err == nil || s.err == errEnough) && failed < len(batch) {
			for _, untried := range batch[failed+1:] {
				delete(s.seen, key(untried))
			}
			s.best = batch[failed]
			break
		}
	}
	return used
}

// admit reports whether a board is new and passes the filter.
func (s *search) admit(board []int64) bool {
	if s.err = s.ctx.Err(); s.err != nil || len(board) <= rememberedPiles && s.seen[key(board)] {
		return false
	}
	if s.Where != nil {
		ok, err := s.Where(board)
		if err != nil {
			s.err = onBoard(board, err)
		}
		if err != nil || !ok {
			return false
		}
	}
	if len(board) <= rememberedPiles && len(s.seen) < remembered {
		s.seen[key(board)] = true
	}
	return true
}

func key(board []int64) string {
	b := make([]byte, 0, 64)
	for _, pile := range board {
		b = binary.AppendVarint(b, pile)
	}
	return string(b)
}

func abs(x int64) int64 { return max(x, -x) }

// weight is the sum of absolute values. It stops growing far beyond any board
// that a game accepts.
func weight(board []int64) (sum int64) {
	for _, pile := range board {
		sum = min(sum+abs(pile), 1<<62)
	}
	return sum
}

// compare orders boards from the smallest.
func compare(a, b []int64) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(weight(a), weight(b)), slices.Compare(a, b))
}
