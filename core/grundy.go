package core

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"cairn/internal/budget"
	"cairn/internal/progress"
	"cairn/internal/words"
)

// Grundy holds the Sprague-Grundy values of a normal-play Nim variant. It is
// immutable.
type Grundy struct {
	take  Take
	known sequence
	game  *nimGame
}

// GrundyValues works out a Nim variant's values until they provably repeat, or
// until the limit of heaps has been searched.
func GrundyValues(ctx context.Context, game *Game) (*Grundy, error) {
	if game == nil || game.nim == nil {
		return nil, fmt.Errorf("only Nim and its variants have Grundy values, and %q is not one", orEnds(game).name)
	}
	nim := game.nim
	if nim.misere {
		return nil, errors.New("misère play has no Grundy values; diff_table shows which heaps win")
	}
	g := &Grundy{take: nim.take, game: nim}
	var err error
	// A proof needs a run of take.most values, and that run again.
	if nim.take.list != nil && nim.take.most < maxCells {
		g.known, err = nim.extend(ctx, maxCells)
	}
	return g, err
}

// Period returns the least period, and the least heap from which it holds. ok
// is false when there is no period, or none within the limit.
func (g *Grundy) Period() (period, preperiod int64, ok bool) {
	if g.take.list == nil {
		return g.take.most + 1, 0, g.take.most < MaxValue
	}
	return g.known.period, g.known.preperiod, g.known.period > 0
}

// At returns the value of one heap.
func (g *Grundy) At(ctx context.Context, heap int64) (int64, error) {
	if heap < 0 || heap > MaxValue {
		return 0, fmt.Errorf("a heap is from 0 to %s, got %d", maxValueText, heap)
	}
	if g.take.list == nil {
		return heap % (g.take.most + 1), nil
	}
	if g.known.covers(heap) {
		return g.known.at(heap), nil
	}
	known, err := g.game.reach(ctx, heap)
	if err != nil {
		return 0, err
	}
	return known.at(heap), nil
}

// sequence is the values of the first heaps. In misère play a heap with no move
// has the value 1, so that 0 still marks the heaps on which the mover loses.
type sequence struct {
	values            []uint16 // only ever appended to, so copies stay valid
	period, preperiod int64    // period is 0 until it is proved
}

func (q *sequence) covers(heap int64) bool { return q.period > 0 || heap < int64(len(q.values)) }

func (q *sequence) at(heap int64) int64 {
	if heap >= int64(len(q.values)) {
		heap = q.preperiod + (heap-q.preperiod)%q.period
	}
	return int64(q.values[heap])
}

// nimGame is what all solvers of one Nim variant share.
type nimGame struct {
	take   Take
	misere bool
	busy   chan struct{} // a lock on known whose waiters can be cancelled
	known  sequence
}

// reach returns a sequence that covers the heap.
func (g *nimGame) reach(ctx context.Context, heap int64) (known sequence, err error) {
	if heap < maxCells || g.take.most < maxCells {
		known, err = g.extend(ctx, min(heap+1, maxCells))
	}
	if err == nil && !known.covers(heap) {
		err = fmt.Errorf("a heap of %s needs a period, and this take shows none within the limit of %s heaps; use a heap below that, or smaller counts",
			words.Number(heap), words.Number(maxCells))
	}
	return known, err
}

// extend works out at least n values, or fewer if a period shows first.
func (g *nimGame) extend(ctx context.Context, n int64) (sequence, error) {
	select {
	case g.busy <- struct{}{}:
		defer func() { <-g.busy }()
	case <-ctx.Done():
		return sequence{}, ctx.Err()
	}
	q := &g.known
	for !q.covers(n - 1) {
		have := int64(len(q.values))
		size := min(max(64, 2*have), max(64, n, have+have/8), maxCells)
		if err := budget.Reserve(ctx, 4*size); err != nil {
			return *q, err
		}
		values, err := g.mex(ctx, q.values, int(size))
		if err != nil {
			return *q, err
		}
		q.values = values
		q.prove(g.take.most)
	}
	return *q, nil
}

// mex extends values to the given size: a heap's value is the least one that no
// move from it reaches.
func (g *nimGame) mex(ctx context.Context, values []uint16, size int) ([]uint16, error) {
	values = slices.Grow(values, size-len(values))
	counts := g.take.list
	seenAt := make([]int, len(counts)+2) // 1 + the last heap that reached each value
	report, work := progress.From(ctx), 0
	for heap := len(values); heap < size; heap++ {
		if work += len(counts); work > pollEvery {
			if work = 0; ctx.Err() != nil {
				return nil, ctx.Err()
			}
			report(progress.Update{Unit: "heaps", Done: int64(heap)})
		}
		for _, n := range counts {
			if n > int64(heap) {
				break
			}
			seenAt[values[heap-int(n)]] = heap + 1
		}
		value := 0
		for seenAt[value] == heap+1 {
			value++
		}
		if g.misere && int64(heap) < counts[0] {
			value = 1
		}
		if value > math.MaxUint16 {
			return nil, fmt.Errorf("heap %s has a Grundy value over the limit of 65,535; use fewer counts", words.Number(heap))
		}
		values = append(values, uint16(value))
	}
	return values, nil
}

// prove looks for the last run of width values earlier in the sequence. Such a
// run fixes every later value, so the nearest earlier copy lies exactly one
// least period back. The search is Knuth-Morris-Pratt, read from the end.
func (q *sequence) prove(width int64) {
	v, last := q.values, len(q.values)-1
	if width > int64(last) {
		return
	}
	border := make([]int32, width)
	for i, k := 1, int32(0); i <= last; i++ {
		for k > 0 && v[last-i] != v[last-int(k)] {
			k = border[k-1]
		}
		if v[last-i] == v[last-int(k)] {
			k++
		}
		if i < len(border) {
			border[i] = k
		}
		if int64(k) == width {
			period, start := i+1-int(k), last-i
			for start > 0 && v[start-1] == v[start-1+period] {
				start--
			}
			q.period, q.preperiod = int64(period), int64(start)
			return
		}
	}
}
