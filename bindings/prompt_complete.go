package bindings

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cairn/core"
	"cairn/core/sweep"
)

// Complete returns, sorted, the ways to finish the word that ends before: an
// entry up to the cursor. Each begins with word. It runs no Lua.
func (p *Prompt) Complete(before string) (word string, candidates []string) {
	ts := scanTokens(before)
	last := ts.at(len(ts) - 1)
	touching := last.end() == len(before)
	ts = ts.withoutComments()
	switch {
	case last.kind == tokenString && last.open && last.text[0] != '[':
		word, candidates = p.completeString(ts[:len(ts)-1], last.text)
	case last.open || touching && (last.kind == tokenNumber || last.kind == tokenString):
	case touching && (last.kind == tokenName || last.kind == tokenKeyword):
		word, candidates = last.text, p.namesAfter(ts[:len(ts)-1])
	default:
		candidates = p.namesAfter(ts)
	}
	candidates = slices.DeleteFunc(candidates, func(name string) bool { return !strings.HasPrefix(name, word) })
	slices.Sort(candidates)
	return word, slices.Compact(candidates)
}

// namesAfter returns the names that may come next.
func (p *Prompt) namesAfter(ts tokens) []string {
	last := ts.at(len(ts) - 1)
	if last.is(".", ":") {
		owner := p.valueAt(ts, len(ts)-2)
		if last.is(":") {
			return p.methods(owner)
		}
		return p.members(owner)
	}
	if at := p.argumentAt(ts); at.function != nil && at.tables > 0 && last.is("{", ",", ";") {
		if names := at.keyNames(); names != nil {
			return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(at.given, name) })
		}
	}
	names := slices.Concat(p.variables(), keywords())
	for k, t := range ts {
		if t.kind == tokenName && !ts.at(k-1).is(".", ":") {
			names = append(names, t.text) // it may be a local or a parameter of this entry
		}
	}
	return names
}

// An argument is a place inside a call.
type argument struct {
	function *function // nil unless it is one of cairn's
	index    int       // among its parameters
	tables   int       // how many table constructors lie between the call and the place
	keys     []string  // the names of the fields that lead to the place, innermost first
	given    []string  // the keys so far of the innermost table
}

// argumentAt returns the place that follows the tokens.
func (p *Prompt) argumentAt(ts tokens) (at argument) {
	depth, commas, key := 0, 0, ""
	for k := len(ts) - 1; k >= 0; k-- {
		t := ts[k]
		switch depth -= t.nesting(); {
		case depth > 0:
		case t.is(",", ";"):
			commas++
		case t.is("=") && ts.at(k-1).kind == tokenName:
			if commas == 0 {
				key = ts[k-1].text
			}
			if at.tables == 0 {
				at.given = append(at.given, ts[k-1].text)
			}
		case depth < 0 && t.is("{"):
			at.tables, at.keys = at.tables+1, append(at.keys, key)
			if endsExpression(ts.at(k - 1)) {
				return p.inCall(at, ts, k-1, 0)
			}
			depth, commas, key = 0, 0, ""
		case depth < 0 && t.is("("):
			return p.inCall(at, ts, k-1, commas)
		case depth < 0 || commas == 0 && t.is("function"):
			return argument{}
		}
	}
	return argument{}
}

// inCall makes at an argument of the function that ends with token k.
func (p *Prompt) inCall(at argument, ts tokens, k, index int) argument {
	at.function, at.index = p.declaration(p.valueAt(ts, k)), index
	if ts.at(k - 1).is(":") {
		at.index++
	}
	return at
}

// takesOptions reports whether a table at the argument is one of options, which
// may also follow the game.
func (at argument) takesOptions() bool {
	params := at.function.params
	return at.index < len(params) && (params[at.index].kind&kindOptions != 0 || at.index > 0 && params[at.index-1].kind == kindOptions)
}

// keyNames returns the keys that the innermost table takes, or nil for any.
func (at argument) keyNames() []string {
	if at.tables == 2 && at.keys[1] == "over" {
		return paramNames(cellSettings())
	}
	if at.tables == 1 && at.takesOptions() {
		return paramNames(at.function.options)
	}
	return nil
}

// param returns the parameter or option that a string at the argument is for.
func (at argument) param() param {
	f := at.function
	if at.tables > 0 && at.takesOptions() {
		for _, key := range at.keys {
			if k := slices.IndexFunc(f.options, func(o param) bool { return o.name == key }); k >= 0 {
				return f.options[k]
			}
		}
		return param{}
	}
	for _, p := range f.params[min(at.index, len(f.params)):] {
		if p.kind != kindOptions { // options before the game may be left out
			return p
		}
	}
	return param{}
}

// completeString completes an open string literal. Outside cairn's functions,
// the one thing that a string is likely to name is a file.
func (p *Prompt) completeString(ts tokens, literal string) (word string, candidates []string) {
	at := p.argumentAt(ts)
	if last := len(ts) - 1; endsExpression(ts.at(last)) {
		at = p.inCall(argument{}, ts, last, 0)
	}
	if at.function == nil {
		return completePath(literal)
	}
	word = literal[1:]
	switch param := at.param(); {
	case param.kind&kindPath != 0:
		return completePath(literal)
	case param.kind&kindGame != 0:
		return word, core.GameNames()
	case param.kind&kindStrategy != 0:
		return word, core.StrategyNames()
	case param.name == "measure":
		return word, sweep.MeasureNames()
	case at.function.name == "help":
		for _, f := range p.session.functions {
			candidates = append(candidates, f.name)
		}
		for _, t := range topics() {
			candidates = append(candidates, t.name)
		}
	default:
		// A parameter's description quotes the words that it takes.
		for _, t := range scanTokens(strings.ReplaceAll(param.doc, "'", "")) {
			if name := strings.Trim(t.text, `"`); t.kind == tokenString && isName(name) {
				candidates = append(candidates, name)
			}
		}
	}
	return word, candidates
}

// completePath completes the last element of the path in an open string
// literal. A folder's name ends in a slash.
func completePath(literal string) (word string, candidates []string) {
	mark := literal[:1]
	cut := max(0, strings.LastIndexByte(literal, '/')) + 1
	dir, word := strings.NewReplacer(`\\`, `\`, `\`+mark, mark).Replace(literal[1:cut]), literal[cut:]
	escape := strings.NewReplacer(`\`, `\\`, mark, `\`+mark, "\n", `\n`, "\r", `\r`)
	files, _ := os.ReadDir(cmp.Or(dir, ".")) // an unreadable folder has no candidates
	for _, file := range files {
		name := escape.Replace(file.Name())
		if !strings.HasPrefix(name, word) || word == "" && name[0] == '.' {
			continue
		}
		folder := file.IsDir()
		if file.Type()&os.ModeSymlink != 0 {
			info, err := os.Stat(filepath.Join(dir, file.Name()))
			folder = err == nil && info.IsDir()
		}
		if folder {
			name += "/"
		}
		candidates = append(candidates, name)
	}
	return word, candidates
}
