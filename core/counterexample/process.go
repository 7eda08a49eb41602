package counterexample

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// An execution is how one run of a program went.
type execution struct {
	stdout, stderr    string
	exit              *exec.ExitError
	timedOut, flooded bool
}

const (
	keptStderr = 2000
	// grace bounds the wait for a pipe that a process outside the group holds open.
	grace = 2 * time.Second
)

// execute runs a command until it ends, overruns its time or prints more than
// most bytes. It then kills whatever the command has started.
func execute(ctx context.Context, command []string, input string, timeout time.Duration, most int) (e execution, err error) {
	limited, stop := context.WithTimeout(ctx, timeout)
	defer stop()
	cmd := exec.CommandContext(limited, command[0], command[1:]...)
	cmd.Stdin, cmd.WaitDelay = strings.NewReader(input), grace
	cmd.Cancel = func() error { return killGroup(cmd) }
	ownGroup(cmd)

	// With pipes of our own, Wait returns when the program ends, and not when
	// its last descendant does.
	outR, outW, err := os.Pipe()
	if err != nil {
		return e, err
	}
	defer outR.Close()
	errR, errW, err := os.Pipe()
	if err != nil {
		outW.Close()
		return e, err
	}
	defer errR.Close()
	cmd.Stdout, cmd.Stderr = outW, errW
	err = cmd.Start()
	outW.Close()
	errW.Close()
	if errors.Is(err, context.DeadlineExceeded) {
		return execution{timedOut: true}, ctx.Err()
	} else if err != nil {
		return e, cmp.Or(ctx.Err(), fmt.Errorf("cannot run the command %q: %w", command[0], cmp.Or(errors.Unwrap(err), err)))
	}

	var reading sync.WaitGroup
	var stderr tail
	reading.Go(func() { io.Copy(&stderr, errR) })
	reading.Go(func() {
		out, _ := io.ReadAll(io.LimitReader(outR, int64(most)+1)) // what came before an error is still the output
		if e.stdout, e.flooded = string(out), len(out) > most; e.flooded {
			stop()
		}
	})
	err = cmd.Wait()
	timedOut := errors.Is(limited.Err(), context.DeadlineExceeded) && !cmd.ProcessState.Success()
	killLeftovers(cmd)
	giveUp := time.AfterFunc(grace, func() { outR.Close(); errR.Close() })
	reading.Wait()
	giveUp.Stop()
	e.timedOut, e.stderr = timedOut, strings.ToValidUTF8(string(stderr), "")
	e.exit, _ = errors.AsType[*exec.ExitError](err)
	return e, ctx.Err()
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = append((*t)[:0], (*t)[max(0, len(*t)-keptStderr):]...)
	return len(p), nil
}
