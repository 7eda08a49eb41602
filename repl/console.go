// Package repl is cairn's terminal: the prompt, and the input of scripts.
package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"golang.org/x/term"

	"cairn/bindings"
)

// A Console is the process's three standard streams.
type Console struct {
	in, out, err *os.File
	lines        *bufio.Reader
}

// NewConsole returns the console over the given streams.
func NewConsole(in, out, err *os.File) *Console {
	return &Console{in, out, err, bufio.NewReader(in)}
}

// Close gives the terminal back as it was.
func (c *Console) Close() {}

// Interactive reports whether a person is at the input.
func (c *Console) Interactive() bool { return term.IsTerminal(int(c.in.Fd())) }

// Options returns o with its streams and terminal settings filled in.
func (c *Console) Options(o bindings.Options) bindings.Options {
	o.Stdout, o.Stderr = c.out, c.err
	o.ReadLine = func(prompt string) (string, error) {
		fmt.Fprint(c.out, prompt)
		line, err := c.lines.ReadString('\n')
		if line != "" {
			err = nil
		}
		return line, err
	}
	o.Width = func() int {
		width, _, _ := term.GetSize(int(c.out.Fd()))
		return max(0, width)
	}
	o.Color, o.Progress = o.Width() > 0 && os.Getenv("NO_COLOR") == "", term.IsTerminal(int(c.err.Fd()))
	return o
}

// Interruptibly calls run with a context that Ctrl-C cancels.
func (c *Console) Interruptibly(run func(ctx context.Context) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return run(ctx)
}

// PromptOptions are the settings of the prompt.
type PromptOptions struct {
	Version string
	Quiet   bool // no greeting
}

// Prompt reads and runs entries until the user leaves.
func (c *Console) Prompt(in *bindings.Interpreter, o PromptOptions) error {
	for {
		line, err := c.lines.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err := c.Interruptibly(func(ctx context.Context) error { return in.Run(ctx, bindings.Script{Name: "input", Source: line}) }); err != nil {
			fmt.Fprintln(c.err, err)
		}
	}
}
