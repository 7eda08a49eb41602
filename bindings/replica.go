package bindings

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"cairn/core"
)

// A replica is a worker's copy of a capture. It watches the copy, since a change
// to it would be lost, and would make the results depend on the workers.
type replica struct {
	*session
	capture *capture
	copies  map[any]any
	watches []func() (changed string)
}

// replicate must be called from within a function running in the session.
func (s *session) replicate(c *capture) (*replica, error) {
	r := &replica{session: s, capture: c, copies: make(map[any]any, len(c.order))}
	for _, o := range c.order {
		r.copies[o.source] = r.shell(o)
	}
	for _, o := range c.order {
		r.fill(o)
	}
	// A game is made from its definition, and the other views from their game.
	for _, o := range c.order {
		if g, ok := o.source.(*game); ok {
			if err := r.fillGame(g); err != nil {
				return nil, err
			}
		}
	}
	for _, o := range c.order {
		if data, ok := o.source.(*lua.LUserData); ok && o.standard == "" {
			var err error
			if r.copies[data].(*lua.LUserData).Value, err = r.view(data.Value); err != nil {
				return nil, fmt.Errorf("copying %s: %w", o.name(), err)
			}
		}
	}
	for _, o := range c.order {
		r.watch(o)
	}
	return r, nil
}

// value returns the copy of a captured value.
func (r *replica) value(v any) lua.LValue {
	if v := v.(lua.LValue); isPlain(v) {
		return v
	}
	return r.copies[v].(lua.LValue)
}

// shell makes an object with nothing in it, so that cycles can be closed later.
func (r *replica) shell(o *object) any {
	if o.standard != "" {
		return r.index().values[o.standard]
	}
	switch source := o.source.(type) {
	case *lua.LTable:
		return r.vm.L.CreateTable(len(o.content.items), len(o.content.keys))
	case *lua.LFunction:
		return r.vm.L.NewFunctionFromProto(source.Proto)
	case *lua.Upvalue:
		return &lua.Upvalue{}
	case *game:
		return &game{Game: source.Game}
	case *lua.LUserData:
		return r.wrap(nil)
	}
	return o.source
}

func (r *replica) fill(o *object) {
	switch made := r.copies[o.source].(type) {
	case *lua.LTable:
		for k, item := range o.content.items {
			made.RawSetInt(k+1, r.value(item))
		}
		for k, key := range o.content.keys {
			made.RawSet(r.value(key), r.value(o.content.values[k]))
		}
		made.Metatable = r.value(o.content.meta)
	case *lua.LFunction:
		if made.IsG {
			return
		}
		for k := range made.Upvalues {
			made.Upvalues[k] = r.copies[o.uses[k].source].(*lua.Upvalue)
		}
		if made.Env = r.vm.L.G.Global; o.value != nil {
			made.Env = r.value(o.value).(*lua.LTable)
		}
	case *lua.Upvalue:
		made.SetValue(r.value(o.value))
	case global:
		r.vm.L.G.Global.RawSetString(string(made), r.value(o.value))
	}
}

func (r *replica) fillGame(g *game) error {
	if g.definition == nil {
		return nil
	}
	made, err := r.define(r.value(g.definition).(*lua.LTable))
	*r.copies[g].(*game) = *made
	return err
}

// view remakes a view from its start, since views keep what they work out and so
// cannot be shared.
func (r *replica) view(v any) (_ any, err error) {
	g, _ := r.copies[gameOf(v)].(*game)
	var start *core.Position
	switch v := v.(type) {
	case *game:
		return g, nil
	case position:
		start, err = v.Clone(g.Game)
		return position{start, g}, err
	case *line:
		made, moves := &line{game: g}, make([]core.Move, v.Len())
		for k := range moves {
			moves[k] = v.Step(k).Move
		}
		if start, err = v.Start().Clone(g.Game); err == nil {
			made.Line, err = start.Review(r.context(), moves)
		}
		return made, err
	case diffTable:
		if start, err = v.Position().Clone(g.Game); err == nil {
			v.Table, err = start.DiffTable(r.context())
		}
		v.game = g
		return v, err
	}
	return v, nil // a Grundy sequence is immutable
}

func (r *replica) watch(o *object) {
	variable := func(name string, get func() lua.LValue) {
		was := get()
		r.watches = append(r.watches, func() string {
			if identical(was, get()) {
				return ""
			}
			return name
		})
	}
	switch made := r.copies[o.source].(type) {
	case *lua.LTable:
		if o.standard != loadedName {
			r.watches = append(r.watches, watchTable(made, o.name, nil))
		}
	case *lua.Upvalue:
		variable("the local "+o.name(), made.Value)
	}
	for _, name := range o.assigned {
		variable("the global "+name, func() lua.LValue { return r.vm.L.G.Global.RawGetString(name) })
	}
}

// watchTable returns a function that names a change to t under any key but one.
func watchTable(t *lua.LTable, name func() string, except lua.LValue) func() string {
	was := snapshotOf(t)
	return func() string {
		for key := range was.differences(t) {
			if key != except {
				return name() + keyText(key)
			}
		}
		if t.Metatable != was.meta {
			return "the metatable of " + name()
		}
		return ""
	}
}

// unchanged fails if any of the watches sees a change.
func unchanged(watches []func() string) error {
	for _, watch := range watches {
		if name := watch(); name != "" {
			return fmt.Errorf("a callback changed %s, but callbacks run on copies, so the change would be lost; return what you want to keep, and declare scratch variables local inside the callback", name)
		}
	}
	return nil
}
