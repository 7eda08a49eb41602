package bindings

import (
	"context"
	"io"
	"os"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/console"
	"cairn/bindings/internal/vm"
	"cairn/core"
	"cairn/internal/progress"
)

// A session is one VM with the API in it: the interpreter's, or a worker's.
type session struct {
	vm      *vm.VM
	options Options
	console *console.Console
	out     console.Stream

	functions []*function
	declared  map[*lua.LFunction]*function
	classes   classes
	library   library
	scriptDir string
	worker    bool // it runs a sweep's callbacks

	thread   *lua.LState     // where callbacks run: the caller of the running function
	depth    int             // the callbacks in progress
	quiet    context.Context // the running chunk's
	reported context.Context // the same, with a progress bar

	games   map[string]*game
	numbers [numbersKept]lua.LValue
	piles   []int64 // storage for a board that is not kept
	sampler sampler
	mover   mover
}

func newSession(o Options, c *console.Console, worker bool) *session {
	s := &session{
		vm: vm.New(vm.Options{
			Stdout: c.Stdout(), Stderr: c.Stderr(), ReadLine: o.ReadLine,
			InheritStreams: !worker && o.Stdout == io.Writer(os.Stdout),
		}),
		worker: worker, options: o, console: c, out: c.Stdout(),
		functions: declarations(), declared: map[*lua.LFunction]*function{}, games: map[string]*game{},
	}
	s.thread = s.vm.L
	s.library = s.newLibrary(s.install())
	return s
}

// setScriptDir makes require look in dir too, unless that is "".
func (s *session) setScriptDir(dir string) {
	if dir != "" {
		s.scriptDir = dir
		s.vm.SetScriptDir(dir)
	}
}

// install makes every function a global, and a field of the module "cairn",
// which it returns.
func (s *session) install() *lua.LTable {
	L := s.vm.L
	module, games, methods := L.NewTable(), L.NewTable(), map[string]*lua.LFunction{}
	module.RawSetString("games", games)
	for _, f := range s.functions {
		value := s.bind(f)
		s.declared[value] = f
		if name, ok := strings.CutPrefix(f.name, "games."); ok {
			games.RawSetString(name, value)
		} else if strings.Contains(f.name, ":") {
			methods[f.name] = value
		} else {
			module.RawSetString(f.name, value)
		}
	}
	for name, value := range entries(module) {
		L.G.Global.RawSet(name, value)
	}
	s.classes = s.newClasses(methods)
	module.RawSetString("version", lua.LString(s.options.Version))
	if s.options.Shards > 0 {
		module.RawSetString("shard", s.record(field{"index", s.number(int64(s.options.Shard))}, field{"count", s.number(int64(s.options.Shards))}))
	}
	L.SetField(L.GetField(L.GetGlobal("package"), "loaded"), "cairn", module)
	return module
}

// run is the outermost call of a chunk.
func (s *session) run(ctx context.Context, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	s.quiet, s.reported = ctx, ctx
	if s.options.Progress {
		s.reported = progress.With(ctx, s.console.Report)
		defer s.console.EndJob()
	}
	return s.vm.Call(ctx, fn, args...)
}

// context is for the core. Only the outermost job gets the progress bar.
func (s *session) context() context.Context {
	if s.depth > 0 {
		return s.quiet
	}
	return s.reported
}

// callback calls a user's function from within one of the API's.
func (s *session) callback(fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	thread := s.thread
	s.depth++
	results, err := s.vm.Protect(thread, fn, args...)
	s.thread, s.depth = thread, s.depth-1
	return results, err
}

// ask is callback for the first result alone.
func (s *session) ask(fn lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	results, err := s.callback(fn, args...)
	if len(results) == 0 {
		return lua.LNil, err
	}
	return results[0], err
}

// draw returns a number from 0 to n-1 from the VM's generator.
func (s *session) draw(n int64) int64 { return int64(s.vm.Random().Below(uint64(n))) }

// defaultSeed is the seed of a sweep or a search that names none.
func (s *session) defaultSeed() int64 {
	if s.options.Seed != nil {
		return *s.options.Seed
	}
	return 1
}

// sampler keeps the last set of boards drawn from, for loops that draw many.
type sampler struct {
	boards core.Boards
	*core.Sampler
}
