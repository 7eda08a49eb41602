package core

import (
	"strconv"
	"strings"
)

// A Move is the label of a move: a name such as "left", or a number such as 2.
type Move struct {
	name  string
	n     int64
	named bool
}

// NamedMove returns the move with the given name.
func NamedMove(name string) Move { return Move{name: name, named: true} }

// NumberMove returns the move with the given number.
func NumberMove(n int64) Move { return Move{n: n} }

// Number returns the move's number, and false if it has a name instead.
func (m Move) Number() (int64, bool) { return m.n, !m.named }

// String returns the move's name, or its number in decimal.
func (m Move) String() string {
	if m.named {
		return m.name
	}
	return strconv.FormatInt(m.n, 10)
}

// quoted writes the move as it is written in Lua.
func (m Move) quoted() string {
	if m.named {
		return strconv.Quote(m.name)
	}
	return m.String()
}

// asCount reads the move as a number, which it may have been typed as.
func (m Move) asCount() (int64, bool) {
	if !m.named {
		return m.n, true
	}
	n, err := strconv.ParseInt(strings.TrimSpace(m.name), 10, 64)
	return n, err == nil
}

// A Player is the one who moves first or the other.
type Player int8

// The two players.
const (
	First Player = iota
	Second
)

// String returns "first" or "second".
func (p Player) String() string { return [...]string{"first", "second"}[p&1] }

// sign turns a diff of p's into the first player's, and back.
func (p Player) sign() int64 { return 1 - 2*int64(p) }

// A Result is how a game ends. Diff is the first player's score minus the
// second's, plus what the last position is worth.
type Result struct {
	Diff, First, Second int64
}

// Outcome returns "first", "second" or "tie", by the sign of Diff.
func (r Result) Outcome() string {
	switch {
	case r.Diff > 0:
		return First.String()
	case r.Diff < 0:
		return Second.String()
	}
	return "tie"
}
