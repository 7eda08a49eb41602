// Package repl is cairn's terminal: the prompt, and the input of scripts.
package repl

import (
	"context"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"cairn/bindings"
)

// A Console is the process's three standard streams.
type Console struct {
	input    *input
	terminal *terminal
	out, err io.Writer
	errFile  *os.File
	typed    bool // the input is a terminal
	signals  signals
	editor   *editor // while the prompt is open on a terminal that can draw it
}

// NewConsole returns the console over the given streams.
func NewConsole(in, out, err *os.File) *Console {
	c := &Console{input: &input{file: in}, out: out, err: err, errFile: err, typed: isTerminal(in)}
	c.terminal = &terminal{input: c.input, out: out}
	if isTerminal(out) {
		c.out = c.terminal.watch(out)
		if isTerminal(err) {
			c.err = c.terminal.watch(err)
		}
	}
	return c
}

// Close gives the terminal back as it was. If SIGTERM or SIGHUP has stopped the
// work, it then ends the process with 128 plus the signal's number, so it must
// come after all other cleaning up.
func (c *Console) Close() {
	c.terminal.restore()
	if status := c.signals.stop(); status != 0 {
		os.Exit(status)
	}
}

// Interactive reports whether a person is at the input.
func (c *Console) Interactive() bool { return c.typed }

// Options returns o with its streams and terminal settings filled in.
func (c *Console) Options(o bindings.Options) bindings.Options {
	o.Stdout, o.Stderr, o.ReadLine = c.out, c.err, c.readLine
	o.Width = func() int { return 0 }
	if isTerminal(c.terminal.out) {
		o.Width = c.terminal.width
	}
	o.Color, o.Progress = c.colored(), obeysEscapes(c.errFile)
	return o
}

func (c *Console) colored() bool {
	return obeysEscapes(c.terminal.out) && os.Getenv("NO_COLOR") == ""
}

// readLine is the input of scripts.
func (c *Console) readLine(prompt string) (string, error) {
	ctx := c.signals.context()
	if prompt != "" {
		if _, err := io.WriteString(c.out, prompt); err != nil {
			return "", err
		}
	}
	if c.editor == nil {
		return c.plainLine(ctx)
	}
	line, err := c.editor.readAnswer(ctx)
	if err == errInterrupted {
		c.signals.interrupt()
		err = context.Canceled
	}
	return line, err
}

// plainLine reads a line that the terminal, if there is one, edits and echoes.
func (c *Console) plainLine(ctx context.Context) (string, error) {
	line, err := c.input.line(ctx)
	if c.typed && strings.HasSuffix(line, "\n") {
		c.terminal.lineEnded()
	}
	return line, err
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// obeysEscapes reports whether f is a terminal that can move its cursor.
func obeysEscapes(f *os.File) bool {
	return isTerminal(f) && os.Getenv("TERM") != "dumb" && enableEscapes(f)
}
