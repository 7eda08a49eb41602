package core

import (
	"fmt"
	"testing"
)

func BenchmarkDiff(b *testing.B) {
	for _, c := range []struct {
		game string
		n    int
	}{{"ends", 21}, {"ends", 1001}, {"stone2", 21}, {"stone2", 4000}, {"stone3", 1001}} {
		b.Run(fmt.Sprint(c.game, "/", c.n), func(b *testing.B) {
			solver, sampler := NewSolver(must(ParseGame(c.game))), must(NewSampler(Boards{N: c.n, Min: 1, Max: 100}))
			ctx := b.Context()
			for trial := int64(1); b.Loop(); trial++ {
				must(solver.Diff(ctx, sampler.Board(1, trial)))
			}
		})
	}
}
