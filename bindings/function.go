package bindings

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/vm"
	"cairn/internal/spell"
	"cairn/internal/words"
)

// A function is the one declaration of a Lua function. Argument checks, help,
// completion and the reference page all come from it.
type function struct {
	name    string // "predict", "games.nim", or for a method "position:play"
	section string // its heading in help and in the reference
	params  []param
	options []param // the fields of its parameter of the kind options
	summary string  // one line
	details string
	example string // runs as a script, in an empty folder
	run     func(c call) int
}

// A param is a parameter, or a field of an options table.
type param struct {
	name     string
	kind     kind
	optional bool
	doc      string
}

func required(name string, k kind, doc string) param { return param{name, k, false, doc} }
func optional(name string, k kind, doc string) param { return param{name, k, true, doc} }

func paramNames(params []param) (names []string) {
	for _, p := range params {
		names = append(names, p.name)
	}
	return names
}

// declarations returns every function, in the order of the reference.
func declarations() []*function {
	var all []*function
	for _, section := range []struct {
		name      string
		functions []*function
	}{
		{"Solving", slices.Concat(solveFunctions(), tableFunctions(), positionFunctions(), randomFunctions())},
		{"Games", slices.Concat(variantFunctions(), defineFunctions())},
		{"Studying play", slices.Concat(studyFunctions(), searchFunctions())},
		{"Sweeps", slices.Concat(sweepFunctions(), paramFunctions())},
		{"Files and pictures", slices.Concat(fileFunctions(), pictureFunctions())},
		{"Looking around", slices.Concat(showFunctions(), helpFunctions())},
	} {
		for _, f := range section.functions {
			f.section = section.name
		}
		all = append(all, section.functions...)
	}
	return all
}

// signature writes how the function is called, such as "predict(board, [game])".
func (f *function) signature() string {
	list := func(params []param) string {
		var names []string
		for _, p := range params {
			if p.optional && p.kind != kindRest {
				p.name = "[" + p.name + "]"
			}
			names = append(names, p.name)
		}
		return strings.Join(names, ", ")
	}
	switch {
	case strings.Contains(f.name, ":"):
		return f.name + "(" + list(f.params[1:]) + ")"
	case len(f.params) == 1 && f.params[0].kind == kindOptions:
		return f.name + "{" + list(f.options) + "}"
	}
	return f.name + "(" + list(f.params) + ")"
}

// A call is one call of a function, whose arguments have passed their checks.
type call struct {
	*session
	L        *lua.LState
	function *function
}

// bind makes the Lua value of a declaration.
func (s *session) bind(f *function) *lua.LFunction {
	return s.vm.L.NewFunction(func(L *lua.LState) int {
		c := call{s, L, f}
		s.thread = L
		c.checkArguments()
		n := f.run(c)
		if s.depth == 0 && s.options.Progress {
			s.console.EndJob()
		}
		return n
	})
}

// internal makes a function that users do not call by name, such as a
// metamethod. Its errors begin with name.
func (s *session) internal(name string, run func(c call) int) *lua.LFunction {
	return s.bind(&function{name: name, params: []param{optional("...", kindRest, "")}, run: run})
}

func (c call) checkArguments() {
	params := c.function.params
	for k, p := range params {
		v := c.L.Get(k + 1)
		if p.kind == kindRest {
			return
		}
		if p.kind == kindOptions && k+1 < len(params) && v != lua.LNil && v.Type() != lua.LTTable {
			// Options before the game may be left out, or may follow it.
			options := c.L.Get(k + 2)
			c.L.SetTop(max(c.L.GetTop(), k+2))
			c.L.Replace(k+1, options)
			c.L.Replace(k+2, v)
			v = options
		}
		c.checkValue(p, v)
		if t, ok := v.(*lua.LTable); ok && p.kind&kindOptions != 0 {
			c.checkOptions(t)
		}
	}
	for k := c.L.GetTop(); k > len(params); k-- {
		if c.L.Get(k) != lua.LNil {
			c.failf("got %s, but the call is %s%s", words.Count(k, "argument"), c.function.signature(), c.listHint())
		}
	}
}

// listHint is for predict(1, 5, 2).
func (c call) listHint() string {
	if len(c.function.params) > 0 && c.function.params[0].kind&kindBoard != 0 &&
		c.L.Get(1).Type() == lua.LTNumber && c.L.Get(2).Type() == lua.LTNumber {
		return "; a board goes in braces, as in {1, 5, 2}"
	}
	return ""
}

func (c call) checkValue(p param, v lua.LValue) {
	switch {
	case v == lua.LNil && p.optional, p.kind.accepts(v):
	case v == lua.LNil:
		c.failf("%s is missing; the call is %s", p.name, c.function.signature())
	default:
		c.failf("%s must be %s, got %s%s", p.name, p.kind, describe(v), c.listHint())
	}
}

func (c call) checkOptions(t *lua.LTable) {
	names := paramNames(c.function.options)
	for key, value := range entries(t) {
		if name, ok := key.(lua.LString); !ok {
			c.failf("options go by name, as in %s = ..., but got %s without one", names[0], describe(value))
		} else if !slices.Contains(names, string(name)) {
			c.check(spell.Unknown("option", string(name), names))
		}
	}
	for _, p := range c.function.options {
		c.checkValue(p, t.RawGetString(p.name))
	}
}

// check raises err, if there is one, as a Lua error that names the function. A
// callback's own error, an exit and a cancellation pass through as they are.
func (c call) check(err error) {
	if err == nil {
		return
	}
	if exit, ok := errors.AsType[*vm.ExitError](err); ok {
		err = exit
	} else if errors.Is(err, context.Canceled) {
		err = context.Canceled
	} else if _, own := err.(*vm.Error); !own {
		err = errors.New(c.function.name + ": " + err.Error())
	}
	vm.Raise(c.L, err)
}

func (c call) failf(format string, args ...any) { c.check(fmt.Errorf(format, args...)) }

// results returns values to Lua.
func (c call) results(values ...lua.LValue) int {
	for _, v := range values {
		c.L.Push(v)
	}
	return len(values)
}

// options are the fields of a checked options table, which may be absent.
type options struct{ table *lua.LTable }

func (c call) optionsAt(k int) options {
	t, _ := c.L.Get(k).(*lua.LTable)
	return options{t}
}

func (o options) get(name string) lua.LValue {
	if o.table == nil {
		return lua.LNil
	}
	return o.table.RawGetString(name)
}

func (o options) has(name string) bool    { return o.get(name) != lua.LNil }
func (o options) flag(name string) bool   { return lua.LVAsBool(o.get(name)) }
func (o options) text(name string) string { return textOf(o.get(name)) }

func (o options) whole(name string, standard int64) int64 { return wholeOr(o.get(name), standard) }
