package bindings

import lua "github.com/yuin/gopher-lua"

type libraryTable struct{}

func standardTables(L *lua.LState) []libraryTable { return nil }
func searchFunctions() []*function                { return nil }
func sweepFunctions() []*function                 { return nil }
func pictureFunctions() []*function               { return nil }
