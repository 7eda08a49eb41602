package bindings

import (
	lua "github.com/yuin/gopher-lua"

	"cairn/internal/spell"
)

// A view is Go data that Lua sees as userdata.
type view interface {
	// class is the name of its type, as users know it.
	class() string
	// fields lists the names that index knows.
	fields() []string
	// index returns the value under a key, or nil when there is none.
	index(c call, key lua.LValue) lua.LValue
	// text is how it prints.
	text(c call) string
}

// A sequence is a view with numbered items too, from lo to hi. Some may be nil.
type sequence interface {
	view
	span() (lo, hi int64)
}

// classes are the metatables of a session.
type classes struct {
	view, record, step *lua.LTable
	methods            map[string]*lua.LFunction // by their declared names
	rowsText           *lua.LFunction
}

func (s *session) newClasses(methods map[string]*lua.LFunction) classes {
	metatable := func(fields ...field) *lua.LTable {
		t := s.vm.L.CreateTable(0, len(fields))
		for _, f := range fields {
			t.RawSetString(f.name, f.value)
		}
		return t
	}
	recordText := field{"__tostring", s.internal("print", func(c call) int {
		return c.results(lua.LString(c.format(c.L.Get(1))))
	})}
	return classes{
		methods: methods,
		rowsText: s.internal("print", func(c call) int {
			return c.results(lua.LString(c.formatRows(c.L.CheckTable(1), allRows)))
		}),
		record: metatable(recordText),
		step:   metatable(recordText, field{"__index", s.internal("loss", lateLoss)}),
		view: metatable(
			field{"__index", s.internal("index", indexView)},
			field{"__newindex", s.internal("assignment", func(c call) int {
				c.failf("a %s cannot be changed", c.self().class())
				return 0
			})},
			field{"__tostring", s.internal("print", func(c call) int { return c.results(lua.LString(c.self().text(c))) })},
			field{"__len", s.internal("#", func(c call) int {
				_, hi := c.sequence().span()
				return c.results(c.number(max(0, hi)))
			})},
			field{"__eq", s.internal("==", sameGame)},
			field{"__pairs", s.internal("pairs", pairsOfView)},
			field{"__ipairs", s.internal("ipairs", ipairsOfView)},
			field{"__metatable", lua.LString("cairn")},
		),
	}
}

func (s *session) wrap(v view) *lua.LUserData {
	return &lua.LUserData{Value: v, Env: s.vm.L.Env, Metatable: s.classes.view}
}

// unwrap returns the Go value of userdata, if it is a T.
func unwrap[T any](v lua.LValue) (value T, ok bool) {
	if data, is := v.(*lua.LUserData); is {
		value, ok = data.Value.(T)
	}
	return value, ok
}

func (c call) self() view {
	v, ok := unwrap[view](c.L.Get(1))
	if !ok {
		c.failf("want one of cairn's values, got %s", describe(c.L.Get(1)))
	}
	return v
}

func (c call) sequence() sequence {
	v, ok := c.self().(sequence)
	if !ok {
		c.failf("a %s has no numbered items", c.self().class())
	}
	return v
}

// indexView gives nil for a missing item, but an error for a misspelt field.
func indexView(c call) int {
	v, key := c.self(), c.L.Get(2)
	value := v.index(c, key)
	if value == nil {
		if name := textOf(key); len(name) > 3 && spell.Nearest(name, v.fields()) != "" {
			c.check(spell.Unknown("field of a "+v.class()+",", name, v.fields()))
		}
		value = lua.LNil
	}
	return c.results(value)
}

// iterate returns what a for loop needs to go through the pairs that next
// gives, until its key is nil.
func (c call) iterate(next func(c call) (key, value lua.LValue)) int {
	return c.results(c.internal(c.function.name, func(c call) int {
		key, value := next(c)
		if key == nil {
			return c.results(lua.LNil)
		}
		return c.results(key, value)
	}), c.L.Get(1), lua.LNil)
}

// pairsOfView goes through a sequence's items, and any other view's fields.
func pairsOfView(c call) int {
	v := c.self()
	if t, ok := v.(diffTable); ok && len(t.axes) == 0 {
		return t.pairsByState(c)
	}
	names := v.fields()
	at, last := int64(0), int64(len(names)-1)
	key := func(c call) lua.LValue { return lua.LString(names[at]) }
	if seq, ok := v.(sequence); ok {
		at, last = seq.span()
		key = func(c call) lua.LValue { return c.number(at) }
	}
	return c.iterate(func(c call) (lua.LValue, lua.LValue) {
		for at <= last {
			k := key(c)
			at++
			if value := v.index(c, k); value != nil && value != lua.LNil && value.Type() != lua.LTFunction {
				return k, value
			}
			c.check(c.context().Err())
		}
		return nil, nil
	})
}

func ipairsOfView(c call) int {
	v, at := c.sequence(), int64(0)
	_, last := v.span()
	return c.iterate(func(c call) (lua.LValue, lua.LValue) {
		if at++; at <= last {
			if value := v.index(c, c.number(at)); value != nil {
				return c.number(at), value
			}
		}
		return nil, nil
	})
}
