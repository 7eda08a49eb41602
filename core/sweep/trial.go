package sweep

import (
	"context"
	"fmt"
	"hash/fnv"
	"io"
	"slices"

	"cairn/core"
	"cairn/internal/budget"
	"cairn/internal/random"
)

// The built-in measures, in the order of MeasureNames.
const (
	custom = iota - 1
	firstWins
	secondWins
	tie
	predict
	diff
	firstScore
	secondScore
	regret
)

// MeasureNames returns the names of the built-in measures. All but predict are
// of the game that the task's players play.
func MeasureNames() []string {
	return []string{"first_wins", "second_wins", "tie", "predict", "diff", "first", "second", "regret"}
}

// scriptSeed returns the seed of a task's own generator in one trial.
func scriptSeed(seed, trial int64) int64 {
	source := random.New(seed, trial, random.Script)
	return int64(source.Uint64() >> 11)
}

// cellSeed is that for a cell with no trials. It follows from the cell's values,
// and not from their places in the grid.
func (p *Plan) cellSeed(cell []int) int64 {
	h := fnv.New64a()
	io.WriteString(h, keyOf(p.values(cell)))
	return scriptSeed(p.Seed, int64(h.Sum64()))
}

// A bench runs the trials of one cell at a time.
type bench struct {
	plan   *Plan
	worker Worker
	kinds  []int // each measure's built-in, or custom

	at   []int
	task Task
	// What each trial needs: the best diff, a match, and a seed.
	solves, plays, seeds bool

	solver   *core.Solver
	sampler  *core.Sampler
	odometer odometer
}

func newBench(p *Plan, w Worker) *bench {
	b := &bench{plan: p, worker: w}
	for _, m := range p.Measures {
		kind := custom
		if !m.Custom {
			kind = slices.Index(MeasureNames(), m.Name)
		}
		b.kinds = append(b.kinds, kind)
	}
	return b
}

// open turns to a cell.
func (b *bench) open(at []int) error {
	task, err := b.worker.Task(at)
	if err != nil {
		return err
	}
	if task.Game == nil {
		task.Game = core.Ends()
	}
	if task.Game != b.task.Game {
		b.solver = nil
	}
	b.at, b.task, b.sampler, b.odometer.boards = at, task, nil, task.Boards
	wants := func(kinds ...int) bool {
		return slices.ContainsFunc(b.kinds, func(k int) bool { return slices.Contains(kinds, k) })
	}
	uses := func(names ...string) bool {
		return slices.Contains(names, task.Players.First.Name()) || slices.Contains(names, task.Players.Second.Name())
	}
	flawless := task.Players.First.Name() == "optimal" && task.Players.Second.Name() == "optimal"
	outcome := wants(firstWins, secondWins, tie, diff, regret)
	b.plays = wants(firstScore, secondScore) || outcome && !flawless
	b.solves = wants(predict, regret) || outcome && !b.plays
	b.seeds = b.worker.Reseed != nil && (wants(custom) || task.Board != nil || task.Game.Family() == "" || uses("random", "function"))
	return nil
}

// run does the one job of a cell that has no trials.
func (b *bench) run() (result, error) {
	seed := b.plan.cellSeed(b.at)
	if b.worker.Reseed != nil {
		b.worker.Reseed(seed)
	}
	names, values, err := b.task.Run()
	var r result
	for k := 0; k < len(names) && err == nil; k++ {
		axis := slices.IndexFunc(b.plan.Axes, func(a Axis) bool { return a.Name == names[k] })
		if axis < 0 {
			r.names, r.values = append(r.names, names[k]), append(r.values, values[k])
		} else if keyOf(values[k]) != keyOf(b.plan.Axes[axis].Values[b.at[axis]]) {
			err = fmt.Errorf("run returns %s = %s, but that column is the grid's; rename one of them", names[k], valueText(values[k]))
		}
	}
	if err != nil {
		failure := b.plan.failure(b.at, err)
		failure.Seed = seed
		return r, failure
	}
	return r, nil
}

// trials tallies the trials from+1 to from+count.
func (b *bench) trials(ctx context.Context, from, count int64) (tallies []tally, err error) {
	if err := budget.Reserve(ctx, 32*int64(b.task.Boards.N)); err != nil {
		return nil, err
	}
	if b.solver == nil {
		b.solver = core.NewSolver(b.task.Game)
	}
	all := b.plan.Trials == AllBoards
	if all {
		b.odometer.seek(from)
	} else if b.sampler == nil && b.task.Board == nil {
		if b.sampler, err = core.NewSampler(b.task.Boards); err != nil {
			return nil, err
		}
	}
	tallies = make([]tally, len(b.kinds))
	for trial := from + 1; trial <= from+count; trial++ {
		seed := int64(-1)
		if b.seeds {
			seed = scriptSeed(b.plan.Seed, trial)
			b.worker.Reseed(seed)
		}
		var board []int64
		switch {
		case all:
			if board = b.odometer.next(); !b.task.Boards.Total.Allows(board) {
				continue
			}
		case b.sampler != nil:
			board = b.sampler.Board(b.plan.Seed, trial)
		default:
			board, err = b.task.Board(trial)
		}
		if err == nil {
			err = b.measure(ctx, trial, board, tallies)
		}
		if err != nil {
			failure := b.plan.failure(b.at, err)
			failure.Trial, failure.Board, failure.Seed = trial, slices.Clone(board), seed
			return nil, failure
		}
	}
	return tallies, nil
}

func (b *bench) measure(ctx context.Context, trial int64, board []int64, tallies []tally) (err error) {
	var best int64
	if b.solves {
		if best, err = b.solver.Diff(ctx, board); err != nil {
			return err
		}
	}
	played := core.Result{Diff: best}
	if b.plays {
		if played, err = b.solver.Match(ctx, board, b.task.Players); err != nil {
			return err
		}
	}
	for k, kind := range b.kinds {
		switch t := &tallies[k]; kind {
		case firstWins:
			t.addTruth(played.Diff > 0)
		case secondWins:
			t.addTruth(played.Diff < 0)
		case tie:
			t.addTruth(played.Diff == 0)
		case predict:
			t.addTruth(b.task.Game.Wins(best))
		case diff:
			t.addWhole(played.Diff)
		case firstScore:
			t.addWhole(played.First)
		case secondScore:
			t.addWhole(played.Second)
		case regret:
			t.addWhole(best - played.Diff)
		default:
			value, err := b.task.Measure(k, trial, board)
			if err == nil {
				err = t.add(value)
			}
			if err != nil {
				return fmt.Errorf("measure %s: %w", b.plan.Measures[k].Name, err)
			}
		}
	}
	return nil
}
