package bindings

import (
	lua "github.com/yuin/gopher-lua"
)

// library is what every session begins with, so that what a user has added or
// changed can be told apart, and the rest matched by name in another session.
type library struct {
	tables []libraryTable
	names  map[lua.LValue]string // made when first needed, as is
	values map[string]lua.LValue
}

type libraryTable struct {
	name  string
	table *lua.LTable
	began snapshot
}

const (
	globalsName = "_G"
	loadedName  = "package.loaded"
)

// newLibrary records a session's tables, before any script has run.
func (s *session) newLibrary(module *lua.LTable) library {
	var l library
	add := func(name string, v lua.LValue) {
		if t, ok := v.(*lua.LTable); ok {
			l.tables = append(l.tables, libraryTable{name, t, snapshotOf(t)})
		}
	}
	L := s.vm.L
	add(globalsName, L.G.Global)
	for name, value := range entries(L.G.Global) {
		if value != L.G.Global {
			add(textOf(name), value)
		}
	}
	add("cairn", module)
	for _, name := range []string{"loaded", "loaders", "preload"} {
		add("package."+name, L.GetField(L.GetGlobal("package"), name))
	}
	add("the strings' metatable", L.GetMetatable(lua.LString("")))
	add("cairn.record", s.classes.record)
	add("cairn.step", s.classes.step)
	return l
}

// index names each table, and each function and file in one.
func (s *session) index() *library {
	l := &s.library
	if l.names != nil {
		return l
	}
	l.names, l.values = map[lua.LValue]string{}, map[string]lua.LValue{}
	add := func(name string, v lua.LValue) {
		if l.values[name] = v; l.names[v] == "" && !isPlain(v) {
			l.names[v] = name
		}
	}
	for _, t := range l.tables {
		add(t.name, t.table)
	}
	for _, t := range l.tables {
		for k, item := range t.began.items {
			add(t.name+"."+inline(lua.LNumber(k+1)), item)
		}
		for k, key := range t.began.keys {
			add(t.name+"."+textOf(key), t.began.values[k])
		}
	}
	for name, method := range s.classes.methods {
		add(name, method)
	}
	add("cairn.rows", s.classes.rowsText)
	return l
}

// isPlain reports whether a value belongs to no VM.
func isPlain(v lua.LValue) bool {
	switch v.(type) {
	case *lua.LNilType, lua.LBool, lua.LNumber, lua.LString:
		return true
	}
	return false
}

// changes returns the entries in which one of the library's tables differs from
// how it began. A removed one has the value nil.
func (l *library) changes(table *lua.LTable) (changed snapshot) {
	for _, t := range l.tables {
		if t.table != table {
			continue
		}
		for key := range t.began.differences(table) {
			changed.keys, changed.values = append(changed.keys, key), append(changed.values, table.RawGet(key))
		}
		break
	}
	changed.meta = table.Metatable
	return changed
}

// original returns the value that a global began with, or nil.
func (l *library) original(global string) lua.LValue {
	if v, ok := l.values[globalsName+"."+global]; ok {
		return v
	}
	return lua.LNil
}
