// Package vm embeds gopher-lua.
package vm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"cairn/internal/random"
)

// Options connects a VM to its surroundings.
type Options struct {
	Stdout, Stderr io.Writer
	ReadLine       func(prompt string) (string, error)
}

// VM is one Lua world.
type VM struct {
	L      *lua.LState
	opts   Options
	random random.Source
	ctx    context.Context
}

// New returns a VM with the standard library.
func New(opts Options) *VM {
	v := &VM{L: lua.NewState(lua.Options{CallStackSize: 20000, MinimizeStackMemory: true, RegistrySize: 1024, RegistryMaxSize: 1 << 22, RegistryGrowStep: 1 << 16}), opts: opts, ctx: context.Background()}
	v.L.Register("print", func(L *lua.LState) int {
		parts := make([]string, L.GetTop())
		for i := range parts {
			parts[i] = ToString(L, L.Get(i+1))
		}
		fmt.Fprintln(opts.Stdout, strings.Join(parts, "\t"))
		return 0
	})
	return v
}

func (v *VM) Close() error             { v.L.Close(); return nil }
func (v *VM) Flush() error             { return nil }
func (v *VM) Random() *random.Source   { return &v.random }
func (v *VM) Seed(seed int64)          { v.random = random.New(seed, 0, random.Script) }
func (v *VM) Context() context.Context { return v.ctx }

func (v *VM) ReadLine(prompt string) (string, error) {
	if v.opts.ReadLine == nil {
		return "", io.EOF
	}
	return v.opts.ReadLine(prompt)
}

func (v *VM) Load(source, name string) (*lua.LFunction, error) {
	chunk, err := parse.Parse(strings.NewReader(source), name)
	if e, ok := err.(*parse.Error); ok {
		return nil, &SyntaxError{name, e.Pos.Line, e.Message, e.Pos.Line == parse.EOF}
	}
	p, err := lua.Compile(chunk, name)
	if err != nil {
		return nil, err
	}
	return v.L.NewFunctionFromProto(p), nil
}

func (v *VM) Call(ctx context.Context, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	v.ctx = ctx
	v.L.SetContext(ctx)
	return v.Protect(v.L, fn, args...)
}

func (v *VM) Protect(L *lua.LState, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	top := L.GetTop()
	err := L.CallByParam(lua.P{Fn: fn, NRet: lua.MultRet, Protect: true}, args...)
	if v.ctx.Err() != nil {
		return nil, v.ctx.Err()
	}
	if e, ok := err.(*lua.ApiError); ok {
		return nil, &Error{e.Object, e.Object.String(), e.StackTrace}
	}
	var results []lua.LValue
	for i := top + 1; i <= L.GetTop(); i++ {
		results = append(results, L.Get(i))
	}
	L.SetTop(top)
	return results, nil
}

func Raise(L *lua.LState, err error) {
	if e, ok := errors.AsType[*Error](err); ok {
		L.Error(e.Value, 0)
	}
	L.RaiseError("%s", err)
}

func (v *VM) SetScriptDir(dir string) {
	p := v.L.GetGlobal("package")
	v.L.SetField(p, "path", lua.LString(dir+"/?.lua;"+v.L.GetField(p, "path").String()))
}

func FormatNumber(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) <= 1<<53 {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', 14, 64)
}

func ToString(L *lua.LState, v lua.LValue) string {
	if n, ok := v.(lua.LNumber); ok {
		return FormatNumber(float64(n))
	}
	return L.ToStringMeta(v).String()
}

type Scope struct {
	vm     *VM
	locals map[string]lua.LValue
}

func (v *VM) NewScope() *Scope                                    { return &Scope{v, map[string]lua.LValue{}} }
func (s *Scope) Load(source, name string) (*lua.LFunction, error) { return s.vm.Load(source, name) }
func (s *Scope) Locals() map[string]lua.LValue                    { return s.locals }
func (v *VM) Source(p *lua.FunctionProto) string                  { return fmt.Sprint(p.Code, p.Constants) }

func Globals(p *lua.FunctionProto) (read, written []string) {
	names := map[int]map[string]bool{lua.OP_GETGLOBAL: {}, lua.OP_SETGLOBAL: {}}
	var visit func(*lua.FunctionProto)
	visit = func(p *lua.FunctionProto) {
		for _, w := range p.Code {
			if set := names[int(w>>26)]; set != nil {
				set[p.Constants[w&0x3ffff].String()] = true
			}
		}
		for _, c := range p.FunctionPrototypes {
			visit(c)
		}
	}
	visit(p)
	return slices.Sorted(maps.Keys(names[lua.OP_GETGLOBAL])), slices.Sorted(maps.Keys(names[lua.OP_SETGLOBAL]))
}
