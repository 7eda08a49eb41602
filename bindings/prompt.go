package bindings

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/vm"
)

// A Prompt runs entries in an interpreter, one after another. Their locals last,
// their values print, and those that succeed can be had back as a script.
type Prompt struct {
	session *session
	scope   *vm.Scope
	show    lua.LValue
	record  transcript
}

// NewPrompt returns a prompt with no locals.
func (in *Interpreter) NewPrompt() *Prompt {
	s := in.session
	p := &Prompt{session: s, scope: s.vm.NewScope(), record: newTranscript(in)}
	for value, f := range s.declared {
		if f.name == "show" {
			p.show = value
		}
	}
	return p
}

// Check returns the syntax error of an entry, if it has one, and whether
// further lines could mend it.
func (p *Prompt) Check(source string) (incomplete bool, err error) {
	_, err = parseEntry(source)
	return isIncomplete(err), err
}

// Run runs an entry and prints the values of the expressions that end it. Its
// error is worded for the prompt, with a hint on a second line where one fits.
// The entries exit and quit give the error of os.exit(0).
func (p *Prompt) Run(ctx context.Context, source string) error {
	source = strings.TrimSpace(source)
	if name := strings.TrimSuffix(source, "()"); (name == "exit" || name == "quit") && p.variable(name) == lua.LNil {
		return &vm.ExitError{}
	}
	if source == "help" && p.declaration(p.variable(source)) != nil {
		source = "help()"
	}
	e, err := parseEntry(source)
	if err == nil {
		err = p.run(ctx, e, entryName, true)
	}
	if err == nil && isName(source) && len(source) > 3 && p.variable(source) == lua.LNil {
		if hint := p.nameHint(source); hint != "" {
			fmt.Fprintln(p.session.console.Stderr(), "hint:", hint)
		}
	}
	return p.reword(err, source)
}

// Load runs a file as one entry that prints no values. script.Args is ignored.
func (p *Prompt) Load(ctx context.Context, script Script) error {
	e, err := parseFile(script.Source, script.Name)
	if err == nil {
		if script.Dir != "" {
			p.session.setScriptDir(script.Dir)
			p.record.searched(script.Dir)
		}
		err = p.run(ctx, e, script.Name, false)
	}
	return p.reword(err, script.Source)
}

// reachedEnd leads the results of an entry that did not leave by a return
// inside a block.
const reachedEnd = "\x00the end of the entry"

func (p *Prompt) run(ctx context.Context, e parsedEntry, name string, echo bool) (err error) {
	ending := "\nreturn " + quote(reachedEnd)
	if e.expressions != "" {
		ending = " return " + quote(reachedEnd) + ", " + e.expressions
	}
	chunk, err := p.scope.Load(e.statements+ending, name)
	if err != nil {
		return err
	}
	s := p.session
	defer func() { err = cmp.Or(err, s.vm.Flush(), s.out.Flush()) }()

	p.record.catchUp(s.vm)
	values, err := s.run(ctx, chunk)
	if err != nil {
		return err
	}
	done := doneEntry{parsedEntry: e, leftEarly: len(values) == 0 || values[0] != lua.LString(reachedEnd)}
	if !done.leftEarly {
		values = values[1:]
	}
	if done.printed = echo && len(values) > 0; done.printed {
		if err := p.echo(ctx, values); err != nil {
			return err
		}
	}
	p.record.add(done, s.vm)
	return nil
}

// echo prints values and keeps the first as _, which may be a local.
func (p *Prompt) echo(ctx context.Context, values []lua.LValue) error {
	if _, err := p.session.run(ctx, p.show, values...); err != nil {
		return err
	}
	if _, local := p.scope.Locals()["_"]; !local {
		p.session.vm.L.G.Global.RawSetString("_", values[0])
		return nil
	}
	assign, err := p.scope.Load("_ = ...", entryName)
	if err == nil {
		_, err = p.session.run(ctx, assign, values[0])
	}
	return err
}
