package bindings

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/vm"
	"cairn/core"
)

// A kind is a set of the sorts of value that a parameter takes.
type kind uint32

const (
	kindBoard kind = 1 << iota // a list, text, a number or a position
	kindGame
	kindStrategy
	kindWhole
	kindCount // a whole number, at least 1
	kindNumber
	kindFlag
	kindText
	kindPath // text that names a file
	kindList
	kindTable
	kindOptions // a table with the function's declared options
	kindFunction
	kindPosition
	kindLine
	kindDiffTable
	kindAny
	kindRest // any number of further arguments
)

func (k kind) String() string {
	var names []string
	for bit, name := range []string{
		"a board (a list of whole numbers)", "a game's name or a value made by games.*", "a strategy's name or a function",
		"a whole number", "a whole number of at least 1", "a number", "true or false", "text", "a file's name", "a list", "a table",
		"a table of options", "a function", "a position", "a line", "a diff table", "a value", "any values",
	} {
		if k&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

func (k kind) accepts(v lua.LValue) bool {
	var is kind
	switch v := v.(type) {
	case *lua.LNilType:
		return false
	case lua.LBool:
		is = kindFlag
	case lua.LNumber:
		is = kindBoard
		if !math.IsNaN(float64(v)) && !math.IsInf(float64(v), 0) {
			is |= kindNumber
		}
		if n, ok := whole(v); ok && n >= 1 {
			is |= kindWhole | kindCount
		} else if ok {
			is |= kindWhole
		}
	case lua.LString:
		is = kindBoard | kindGame | kindStrategy | kindText | kindPath
	case *lua.LTable:
		is = kindBoard | kindList | kindTable | kindOptions
	case *lua.LFunction:
		is = kindStrategy | kindFunction
	case *lua.LUserData:
		switch v.Value.(type) {
		case *game:
			is = kindGame
		case position:
			is = kindBoard | kindPosition
		case *line:
			is = kindLine
		case diffTable:
			is = kindDiffTable
		}
	}
	return k&(is|kindAny) != 0
}

// whole returns v as an integer, if it is one that Lua holds exactly.
func whole(v lua.LValue) (int64, bool) {
	x, ok := v.(lua.LNumber)
	if !ok || !(-core.MaxValue <= x && x <= core.MaxValue) {
		return 0, false
	}
	return int64(x), lua.LNumber(int64(x)) == x
}

func wholeOr(v lua.LValue, standard int64) int64 {
	if n, ok := whole(v); ok {
		return n
	}
	return standard
}

// textOf returns a string's text, and "" for any other value.
func textOf(v lua.LValue) string {
	s, _ := v.(lua.LString)
	return string(s)
}

// describe names a value in an error message.
func describe(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LNumber:
		x := float64(v)
		if math.Abs(x) > core.MaxValue && !math.IsInf(x, 0) {
			return vm.FormatNumber(x) + ", which is beyond the limit of 2^53 - 1 = 9007199254740991 for exact whole numbers"
		}
		if s := vm.FormatNumber(x); x == math.Trunc(x) || strings.ContainsAny(s, ".en") {
			return s
		}
		return fmt.Sprint(x) // a fraction that 14 digits would hide
	case lua.LString:
		if len(v) > 40 {
			return "the text " + quote(string(v[:37])) + "..."
		}
		return "the text " + quote(string(v))
	case *lua.LNilType, lua.LBool:
		return v.String()
	case *lua.LUserData:
		if view, ok := v.Value.(view); ok {
			return "a " + view.class()
		}
	}
	return "a " + v.Type().String()
}
