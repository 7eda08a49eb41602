package tutor

import (
	"fmt"
	"slices"

	"cairn/core"
	"cairn/internal/words"
)

// parity gives the argument that the mover cannot lose an even row.
func (g *page) parity(p *core.Position) {
	piles := p.Left()
	diff, err := p.Diff(g.ctx)
	if !g.ok(err) || len(piles) == 0 || len(piles)%2 == 1 {
		return
	}
	var places [2]int64
	for k, pile := range piles {
		places[k%2] += pile
	}
	margin := max(places[0]-places[1], places[1]-places[0])
	g.skip()
	g.say("", "The parity argument: with an even number of piles, one end is in an odd place and the other in an even place. "+
		"Whichever kind the %s player takes, both ends are then of the other kind, so they can take every odd place or every even place.", p.Player())
	more := "Best play does no better."
	if diff > margin {
		more = fmt.Sprintf("Best play does better, by switching sides on the way: it makes %d.", diff)
	}
	g.say("", "Here the odd places hold %d and the even places %d, which guarantees a diff of %d on these piles. %s", places[0], places[1], margin, more)
}

// The heaps among which nimPattern looks for losing ones, and how many it lists.
const (
	scannedHeaps = 10_000
	listedHeaps  = 10
)

// nimPattern shows which heaps lose, and how several heaps combine.
func (g *page) nimPattern(p *core.Position) {
	heaps, solver := p.Left(), core.NewSolver(p.Game())
	var losing []int64
	for h := int64(0); h < scannedHeaps && len(losing) < listedHeaps; h++ {
		diff, err := solver.Diff(g.ctx, []int64{h})
		if !g.ok(err) {
			return
		}
		if diff < 0 {
			losing = append(losing, h)
		}
	}
	g.skip()
	list := words.Elide(int64(len(losing)), listedHeaps, func(k int64) string { return fmt.Sprint(losing[k]) })
	if len(losing) == listedHeaps {
		list += ", ..."
	} else {
		list += " (of those below " + words.Number(scannedHeaps) + ")"
	}
	g.say("", "The pattern: on a single heap the mover loses at %s", list)
	g.say("", "Every move from a losing heap leaves a winning one, and from a winning heap with a move, some move leaves a losing one.")

	if empty, err := solver.Diff(g.ctx, []int64{0}); !g.ok(err) || empty > 0 {
		g.misere(heaps)
		return
	}
	values, err := core.GrundyValues(g.ctx, p.Game())
	if !g.ok(err) {
		return
	}
	switch period, from, ok := values.Period(); {
	case ok && from == 0 && len(losing) > 1 && losing[1] == period:
		g.say("", "The losing heaps are exactly the multiples of %d.", period)
	case ok:
		g.say("", "From heap %d on, the pattern repeats every %d heaps.", from, period)
	}
	if len(heaps) < 2 {
		return
	}
	each, xor := slices.Clone(heaps), int64(0)
	for k, heap := range heaps {
		if each[k], err = values.At(g.ctx, heap); !g.ok(err) {
			return
		}
		xor ^= each[k]
	}
	g.say("", "Several heaps combine by their Grundy values, here %s. The mover loses exactly when the bitwise xor of those is 0, and here it is %d.", words.Board(each), xor)
}

func (g *page) misere(heaps []int64) {
	g.say("", "This is misère play: who cannot move wins.")
	if len(heaps) > 1 {
		g.say("", "With several heaps and moves of 1 to k, reduce each heap modulo k + 1. The mover loses when the bitwise xor of those is 0, "+
			"unless none is over 1: then they lose when it is 1. Other sets of moves have no such rule, and are searched.")
	}
}
