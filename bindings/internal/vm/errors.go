package vm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// Error is a Lua run-time error.
type Error struct {
	Value     lua.LValue
	Message   string
	Traceback string
}

func (e *Error) Error() string { return e.Message }

// SyntaxError is a chunk that does not compile.
type SyntaxError struct {
	Name       string
	Line       int
	Message    string
	Incomplete bool
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Message) }

// ExitError reports a call of os.exit.
type ExitError struct{ Code int }

func (e *ExitError) Error() string { return fmt.Sprintf("exit status %d", e.Code) }
