package stdlib

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/vm/frame"
	"cairn/bindings/internal/vm/operator"
	"cairn/bindings/internal/vm/repair"
	"cairn/bindings/internal/vm/syntax"
	"cairn/bindings/internal/vm/thread"
)

// Load is the one route from source to function. Its error is a *syntax.Error.
func Load(L *lua.LState, source, name string) (*lua.LFunction, error) {
	chunk, err := syntax.Parse(source, name)
	if err != nil {
		return nil, err
	}
	proto, err := repair.Compile(chunk)
	if err != nil {
		return nil, err
	}
	return L.NewFunctionFromProto(proto), nil
}

func (lib *Library) loadFunctions() []function {
	return []function{
		{"dofile", lib.doFile},
		{"load", baseLoad},
		{"loadfile", func(L *lua.LState) int { return loaded(L)(lib.loadFile(L, optString(L, 1, ""))) }},
		{"loadstring", baseLoadString},
		{"module", lib.module},
		{"require", lib.require},
	}
}

// loaded returns the result of loading to a script.
func loaded(L *lua.LState) func(*lua.LFunction, error) int {
	return func(fn *lua.LFunction, err error) int {
		if errors.Is(err, context.Canceled) {
			thread.Raise(L, err)
		}
		if err != nil {
			return results(L, lua.LNil, lua.LString(err.Error()))
		}
		return results(L, fn)
	}
}

// shownName is how messages refer to a chunk of the given name.
func shownName(name string) string {
	const longest = 43
	if strings.HasPrefix(name, "=") || strings.HasPrefix(name, "@") {
		return name[1:]
	}
	end := min(len(name), longest)
	if i := strings.IndexAny(name[:end], "\r\n"); i >= 0 {
		end = i
	}
	if end < len(name) {
		name = name[:end] + "..."
	}
	return `[string "` + name + `"]`
}

func baseLoadString(L *lua.LState) int {
	source := checkString(L, 1)
	return loaded(L)(Load(L, source, shownName(optString(L, 2, source))))
}

// baseLoad takes a string too, as later versions of Lua do.
func baseLoad(L *lua.LState) int {
	if L.Get(1).Type() == lua.LTString {
		return baseLoadString(L)
	}
	reader, name := checkFunction(L, 1), optString(L, 2, "=(load)")
	source, err := thread.Protect(L, frame.HiddenFunction(func(L *lua.LState) int {
		var b operator.Builder
		for {
			thread.Poll(L)
			piece := call1(L, reader)
			text, ok := operator.ToString(piece)
			if !ok && piece != lua.LNil {
				L.RaiseError("reader function must return a string")
			}
			if text == "" {
				return results(L, b.Value())
			}
			b.Add(L, text)
		}
	}))
	if e, ok := err.(*thread.Error); ok {
		return results(L, lua.LNil, e.Value)
	} else if err != nil {
		thread.Raise(L, err)
	}
	return loaded(L)(Load(L, source[0].String(), shownName(name)))
}

// loadFile loads standard input if path is empty.
func (lib *Library) loadFile(L *lua.LState, path string) (*lua.LFunction, error) {
	f := lib.files.stdin
	if path == "" {
		path = "stdin"
	} else {
		var err error
		if f, err = lib.files.open(path, os.O_RDONLY); err != nil {
			return nil, failedTo("open", path, err)
		}
		defer f.close()
	}
	source, err := f.readUpTo(L, operator.MaxString+1)
	if err != nil {
		return nil, failedTo("read", path, err)
	}
	// Lua skips any first line that starts with #, not only #!.
	if strings.HasPrefix(source, "#") {
		source = "--" + source
	}
	return Load(L, source, path)
}

func failedTo(action, path string, err error) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("cannot %s %s: %s", action, path, reason(err))
}

func (lib *Library) doFile(L *lua.LState) int {
	fn, err := lib.loadFile(L, optString(L, 1, ""))
	if loaded(L)(fn, err) == 2 {
		thread.Throw(L, L.Get(-1))
	}
	base := L.GetTop() - 1
	L.Call(0, lua.MultRet)
	return L.GetTop() - base
}
