package bindings

import (
	"fmt"
	"iter"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/core"
	"cairn/core/boardfile"
	"cairn/internal/words"
)

// A session boxes the small whole numbers once, since boxing allocates.
const (
	leastKept   = -128
	numbersKept = 1280
)

func (s *session) number(n int64) lua.LValue {
	k := uint64(n - leastKept)
	if k >= numbersKept {
		return lua.LNumber(n)
	}
	if s.numbers[k] == nil {
		s.numbers[k] = lua.LNumber(n)
	}
	return s.numbers[k]
}

func (s *session) list(values ...lua.LValue) *lua.LTable {
	t := s.vm.L.CreateTable(len(values), 0)
	for k, v := range values {
		t.RawSetInt(k+1, v)
	}
	return t
}

// numberList returns a plain list of numbers, such as a board.
func (s *session) numberList(numbers []int64) *lua.LTable {
	t := s.vm.L.CreateTable(len(numbers), 0)
	for k, n := range numbers {
		t.RawSetInt(k+1, s.number(n))
	}
	return t
}

type field struct {
	name  string
	value lua.LValue
}

// record returns a table with the fields in order, which prints its content.
func (s *session) record(fields ...field) *lua.LTable {
	t := s.vm.L.CreateTable(0, len(fields))
	for _, f := range fields {
		t.RawSetString(f.name, f.value)
	}
	t.Metatable = s.classes.record
	return t
}

// entries yields a table's list items, then its other keys in the order in
// which they were written.
func entries(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] { return entriesAfter(t, 0) }

// entriesAfter is entries without the first n items of the list.
func entriesAfter(t *lua.LTable, n int) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for key, value := t.Next(itemKey(n)); key != lua.LNil && yield(key, value); {
			key, value = t.Next(key)
		}
	}
}

// itemKey is the key from which Next goes on after n items.
func itemKey(n int) lua.LValue {
	if n == 0 {
		return lua.LNil
	}
	return lua.LNumber(n)
}

// keyAfterList returns the first key of t past its list items, or nil.
func keyAfterList(t *lua.LTable) lua.LValue {
	key, _ := t.Next(itemKey(t.Len()))
	return key
}

// items returns the items of a list that has no holes and no other keys.
func items(name string, t *lua.LTable) ([]lua.LValue, error) {
	values := make([]lua.LValue, t.Len())
	for k := range values {
		if values[k] = t.RawGetInt(k + 1); values[k] == lua.LNil {
			return nil, hole(name, k+1)
		}
	}
	return values, plainList(name, t)
}

func hole(name string, k int) error { return fmt.Errorf("%s has a hole: item %d is nil", name, k) }

func plainList(name string, t *lua.LTable) error {
	if key := keyAfterList(t); key != lua.LNil {
		return fmt.Errorf("%s must be a plain list, counted from 1, but has the key %s", name, strings.TrimPrefix(describe(key), "the text "))
	}
	return nil
}

// oneOrMore returns the items of a list, or any other value as a list of one.
func oneOrMore(name string, v lua.LValue) ([]lua.LValue, error) {
	if t, ok := v.(*lua.LTable); ok {
		return items(name, t)
	}
	return []lua.LValue{v}, nil
}

// wholes appends to dst a whole number, or the items of a list of them.
func wholes(dst []int64, name string, v lua.LValue) ([]int64, error) {
	t, ok := v.(*lua.LTable)
	if !ok {
		if n, ok := whole(v); ok {
			return append(dst, n), nil
		}
		return nil, fmt.Errorf("%s must be a whole number or a list of them, got %s", name, describe(v))
	}
	size := t.Len()
	if size > core.MaxPiles {
		return nil, fmt.Errorf("%s has %s, over the limit of %s; use a shorter one", name, words.Count(size, "item"), words.Number(core.MaxPiles))
	}
	if cap(dst) < size {
		dst = make([]int64, 0, size)
	}
	for k := 1; k <= size; k++ {
		item := t.RawGetInt(k)
		n, ok := whole(item)
		if item == lua.LNil {
			return nil, hole(name, k)
		} else if !ok {
			return nil, fmt.Errorf("%s[%d] must be a whole number, got %s", name, k, describe(item))
		}
		dst = append(dst, n)
	}
	return dst, plainList(name, t)
}

// toBoard reads a list, a number or text as a board, in dst's storage if it fits.
func (s *session) toBoard(dst []int64, v lua.LValue) ([]int64, error) {
	text, ok := v.(lua.LString)
	if !ok {
		return wholes(dst[:0], "board", v)
	}
	board, err := boardfile.Read(s.context(), strings.NewReader(string(text)), boardfile.Auto)
	if err != nil {
		return nil, fmt.Errorf("board: %w", err)
	}
	return board, nil
}

func (s *session) moveValue(m core.Move) lua.LValue {
	if n, ok := m.Number(); ok {
		return s.number(n)
	}
	switch name := m.String(); name { // constants are boxed for free
	case "left":
		return lua.LString("left")
	case "right":
		return lua.LString("right")
	default:
		return lua.LString(name)
	}
}

func toMove(v lua.LValue) (core.Move, error) {
	if name, ok := v.(lua.LString); ok {
		return core.NamedMove(string(name)), nil
	}
	if n, ok := whole(v); ok {
		return core.NumberMove(n), nil
	}
	return core.Move{}, fmt.Errorf("a move is text or a whole number, got %s", describe(v))
}

// texts reads one text, or a list of them.
func (c call) texts(name string, v lua.LValue) (texts []string) {
	if v == lua.LNil {
		return nil
	}
	values, err := oneOrMore(name, v)
	c.check(err)
	for k, v := range values {
		if v.Type() == lua.LTNumber {
			v = lua.LString(inline(v))
		}
		c.checkValue(required(fmt.Sprintf("%s[%d]", name, k+1), kindText, ""), v)
		texts = append(texts, textOf(v))
	}
	return texts
}
