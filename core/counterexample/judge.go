package counterexample

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A Program is an outside solution, which reads a board on standard input and
// prints its answer.
type Program struct {
	Command []string      // run as it is, with no shell
	Timeout time.Duration // for each board; 0 means 2 seconds
	Workers int           // how many copies run at once; 0 means 1

	// Input and Answer give what the program reads and what it should print.
	// They are called from Judge's own goroutine.
	Input, Answer func(board []int64) (string, error)
}

// A Failure says how a program failed on a board.
type Failure struct {
	Reason        string // "wrong", "crash" or "timeout"
	Expected, Got string
	Detail        string // the exit status and the end of standard error, where they help
}

// Judge returns the smallest board found on which a program fails, and how.
//
// Output is compared word by word in any letter case. Yes, no, 1 and 0 may stand
// for true and false, and Alice and Bob for first and second.
func Judge(ctx context.Context, o Options, p Program) (Report, Failure, error) {
	if len(p.Command) == 0 {
		return Report{}, Failure{}, errors.New("command is empty; give the program and its arguments, a word each")
	}
	if _, err := exec.LookPath(p.Command[0]); err != nil {
		hint := ""
		if len(p.Command) == 1 && strings.Contains(p.Command[0], " ") {
			hint = "; there is no shell, so give each word of the command on its own"
		}
		return Report{}, Failure{}, fmt.Errorf("cannot run the command %q: %w%s", p.Command[0], cmp.Or(errors.Unwrap(err), err), hint)
	}
	p.Timeout, p.Workers = cmp.Or(p.Timeout, 2*time.Second), max(1, p.Workers)
	var last Failure
	timeouts := 0
	report, err := run(ctx, o, func(boards [][]int64) (int, error) {
		k, failure, err := p.first(ctx, boards)
		if k < len(boards) {
			last = failure
		}
		if failure.Reason == "timeout" {
			if timeouts++; timeouts == mostTimeouts {
				err = errEnough
			}
		}
		return k, err
	})
	return report, last, err
}

// mostTimeouts ends the shrinking of a slow program's board, since each step
// would wait out the timeout to find only where the clock happens to fall.
const mostTimeouts = 4

// first runs the program on several boards at once, and returns the first in
// their order on which it fails.
func (p Program) first(ctx context.Context, boards [][]int64) (int, Failure, error) {
	type attempt struct {
		ctx     context.Context
		cancel  func()
		failure Failure
		err     error
	}
	attempts := make([]attempt, len(boards))
	for k := range attempts {
		attempts[k].ctx, attempts[k].cancel = context.WithCancel(ctx)
		defer attempts[k].cancel()
	}
	var running sync.WaitGroup
	var failed atomic.Bool
	free := make(chan struct{}, p.Workers)
	for k, board := range boards {
		if free <- struct{}{}; failed.Load() {
			break
		}
		a, expected := &attempts[k], ""
		input, err := p.Input(board)
		if err == nil {
			expected, err = p.Answer(board)
		}
		if err != nil {
			a.err = onBoard(board, err)
			break
		}
		running.Go(func() {
			if a.failure, a.err = p.attempt(a.ctx, input, expected); a.failure.Reason != "" || a.err != nil {
				failed.Store(true)
				for later := k + 1; later < len(attempts); later++ {
					attempts[later].cancel()
				}
			}
			<-free
		})
	}
	running.Wait()
	for k, a := range attempts {
		if a.failure.Reason != "" || a.err != nil {
			return k, a.failure, a.err
		}
	}
	return len(boards), Failure{}, nil
}

// spareOutput is how much more than the answer a program may print.
const spareOutput = 1 << 20

// attempt runs the program once. Its Failure has no Reason if all went well.
func (p Program) attempt(ctx context.Context, input, expected string) (Failure, error) {
	e, err := execute(ctx, p.Command, input, p.Timeout, 2*len(expected)+spareOutput)
	if err != nil {
		return Failure{}, err
	}
	f := Failure{Expected: strings.TrimSpace(expected), Got: strings.TrimSpace(e.stdout)}
	if most := len(expected) + 200; len(f.Got) > most {
		f.Got = strings.ToValidUTF8(f.Got[:most], "") + "..."
	}
	switch {
	case e.flooded:
		f.Reason, f.Detail = "wrong", "it was stopped for too much output: over 1 MiB"
	case e.timedOut:
		f.Reason, f.Detail = "timeout", fmt.Sprintf("it was stopped after %v", p.Timeout)
	case e.exit != nil:
		f.Reason, f.Detail = "crash", strings.TrimSpace(e.exit.Error()+"\n"+e.stderr)
	case !slices.EqualFunc(strings.Fields(expected), strings.Fields(e.stdout), sameWord):
		f.Reason = "wrong"
	}
	return f, nil
}

// sameWord lets 1 and 0 stand for truth only where truth is what is expected.
func sameWord(expected, got string) bool {
	expected, got = strings.ToLower(expected), strings.ToLower(got)
	for _, alike := range [][]string{{"true", "yes", "1"}, {"false", "no", "0"}, {"first", "alice"}, {"second", "bob"}} {
		if slices.Contains(alike[:2], expected) {
			return slices.Contains(alike, got)
		}
	}
	return expected == got
}
