package core

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestKnownAnswers(t *testing.T) {
	for _, c := range []struct {
		game  string
		board []int64
		wins  bool
		want  Result
	}{
		{"ends", []int64{1, 5, 2}, false, Result{-2, 3, 5}},
		{"ends", []int64{0, 0, 7, 6, 5, 6, 1}, false, Result{-1, 12, 13}},
		{"ends", []int64{1, 0, 1, 2, 1}, true, Result{1, 3, 2}},
		{"ends", []int64{5, 10, 3, 2, 4}, true, Result{0, 12, 12}},
		{"stone1", []int64{5, 10, 3, 2, 4}, false, Result{0, 12, 12}},
		{"ends", slices.Repeat([]int64{1e9, 1}, 5), true, Result{4999999995, 5e9, 5}},
		{"stone1", []int64{3, 9, 1, 2}, true, Result{7, 11, 4}},
		{"stone1", nil, false, Result{}},
		{"stone2", []int64{1}, true, Result{1, 1, 0}},
		{"stone2", []int64{1, 1, 1}, true, Result{1, 2, 1}},
		{"stone2", []int64{2, 7, 9, 4, 4}, false, Result{-6, 10, 16}},
		{"stone3", []int64{1, 2, 3, 7}, false, Result{-1, 6, 7}},
		{"stone3", []int64{1, 2, 3, -9}, true, Result{15, 6, -9}},
		{"stone3", []int64{1, 2, 3, 6}, false, Result{0, 6, 6}},
		{"stone3", []int64{-2, -1}, false, Result{-1, -2, -1}},
		{"stone3", slices.Repeat([]int64{1}, 50000), true, Result{2, 25001, 24999}},
		{"nim", []int64{4}, false, Result{Diff: -1}},
		{"nim", []int64{2147483647}, true, Result{Diff: 1}},
		{"nim", []int64{MaxValue - 3}, false, Result{Diff: -1}},
		{"nim{take=any}", []int64{MaxValue, MaxValue}, false, Result{Diff: -1}},
		{"nim{take={1,3,4}}", []int64{7e15 + 2}, false, Result{Diff: -1}},
	} {
		game := must(ParseGame(c.game))
		wins, diff, err := Predict(t.Context(), c.board, game)
		if got := must(Solve(t.Context(), c.board, game)); err != nil || wins != c.wins || diff != c.want.Diff || got != c.want {
			t.Errorf("%s %.40v: got %v %d %v %v, want %v %v", c.game, c.board, wins, diff, got, err, c.wins, c.want)
		}
	}
}

func TestCanonicalNames(t *testing.T) {
	for name, want := range map[string]string{
		"stone2{}": "stone2", "stone2{m=1, factor = 3}": "stone2{factor=3}", "stone3{take={3,1,2,2}}": "stone3",
		"stone3{take={1,2}}": "stone3{take=2}", "nim{misere=true,take={4, 1}}": "nim{take={1,4},misere=true}",
		"nim{take='any',misere=false}": `nim{take="any"}`,
	} {
		if got := must(ParseGame(name)).Name(); got != want {
			t.Errorf("%s is named %s, want %s", name, got, want)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestErrorsNameTheCause(t *testing.T) {
	ctx := t.Context()
	game := func(name string) *Game { return must(ParseGame(name)) }
	for want, err := range map[string]error{
		`did you mean "stone2"`:      second(ParseGame("stoen2")),
		`did you mean "factor"`:      second(ParseGame("stone2{facter=3}")),
		"at least 1":                 second(ParseGame("nim{take={0,1}}")),
		"closing }":                  second(ParseGame("nim{take=3")),
		"9007199254740992 by pile 2": second(Solve(ctx, []int64{MaxValue, -1}, nil)),
		"by pile 1":                  second(Solve(ctx, []int64{-1 << 63}, nil)),
		"cannot be negative":         second(Solve(ctx, []int64{-1}, game("nim"))),
		"20,001 piles":               second(Solve(ctx, make([]int64, 20001), game("stone2"))),
		"200,010,000 cells":          second(DiffTable(ctx, make([]int64, 20000), nil)),
		"limit of 200,000,000; use":  second(DiffTable(ctx, []int64{1e9}, game("nim"))),
		"333,333,333 moves":          second(BestLine(ctx, []int64{1e9}, game("nim"))),
		"needs a period":             second(Solve(ctx, []int64{1e15}, game("nim{take={1,1000000000}}"))),
		"1,000,000,000 moves":        second(must(NewPosition([]int64{1e9}, game("nim{take=any}"))).Choices(ctx)),
		`are "left", "right"`:        second(must(NewPosition([]int64{1, 2}, nil)).Play(NamedMove("up"))),
		"min (3) is above max (2)":   Boards{N: 1, Min: 3, Max: 2}.Check(),
		"cannot be distinct":         Boards{N: 3, Min: 1, Max: 2, Distinct: true}.Check(),
		"has an odd total":           Boards{N: 3, Min: 1, Max: 3, Distinct: true, Total: OddTotal}.Check(),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestEveryLongLoopCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	long := make([]int64, 200_000)
	for name, board := range map[string][]int64{
		"ends": long, "stone2": long[:2000], "stone3": long, "stone3{take={2,5}}": long,
		"nim{take={1,99999}}": {1e6}, "nim{take={2,5},misere=true}": {300, 300},
	} {
		game := must(ParseGame(name))
		p := must(NewPosition(board, game))
		if _, err := p.Diff(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
		if got, want := must(p.Solve(t.Context())), must(Solve(t.Context(), board, game)); got != want {
			t.Errorf("%s: after a cancelled call the result is %v, want %v", name, got, want)
		}
	}
}

func TestSolverAndSamplerDoNotAllocate(t *testing.T) {
	for _, name := range append(GameNames(), "stone3{take={2,3}}", "nim{take={1,3,4}}") {
		for _, first := range []string{"optimal", "greedy", "exploit"} {
			players := Players{First: must(ParseStrategy(first))}
			solver, sampler := NewSolver(must(ParseGame(name))), must(NewSampler(Boards{9, 1, 20, true, OddTotal}))
			ctx := t.Context()
			if n := testing.AllocsPerRun(3, func() {
				for trial := range int64(20) {
					must(solver.Match(ctx, sampler.Board(1, trial), players))
				}
			}); n > 0 {
				t.Errorf("%s with %s allocates %v times", name, first, n)
			}
		}
	}
}

func TestADeepGameNeedsNoRecursion(t *testing.T) {
	game := must(Define(Definition{Rules: func(board []int64) (Rules, error) {
		return Rules{Start: board, Moves: func(s []int64, list *MoveList) error {
			if s[0] > 0 {
				list.Add(NumberMove(1), s[0], s[0]-1)
			}
			return nil
		}}, nil
	}}))
	if got := must(Solve(t.Context(), []int64{1e6}, game)); got != (Result{500_000, 250_000_500_000, 250_000_000_000}) {
		t.Errorf("got %v", got)
	}
}
