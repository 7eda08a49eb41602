package bindings

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/core"
)

// Fingerprints are stored beside a sweep's results, and compared when it is
// resumed, perhaps by a later release. So they are made of source text, values
// and the library's names alone, and what is written here must never change.

// fingerprint adds to settings what a captured value stands for: a function's
// source and each variable that it uses, or the same for a user's game.
func (c *capture) fingerprint(settings map[string]string, name string, v lua.LValue) {
	if g, ok := unwrap[*game](v); ok {
		if settings[name] = g.Name(); g.definition != nil {
			for key, value := range entries(g.definition) {
				c.fingerprint(settings, name+"."+textOf(key), value)
			}
		}
		return
	}
	f, ok := v.(*lua.LFunction)
	if !ok || f.IsG || c.objects[f].value != nil {
		settings[name] = c.digest(v)
		return
	}
	source := c.session.vm.Source(f.Proto)
	sum := sha256.Sum256([]byte(source))
	settings["the source of "+name] = hex.EncodeToString(sum[:])
	for k, variable := range c.objects[f].uses {
		called, _ := variable.source.(global)
		if k < len(f.Upvalues) {
			called = global(f.Proto.DbgUpvalues[k])
		}
		if c.untouched(variable) {
			continue
		}
		for _, used := range c.partsUsed(source, string(called), variable.value.(lua.LValue)) {
			settings[fmt.Sprintf("%s (captured by %s)", used.name, name)] = c.digest(used.value)
		}
	}
	if methods := c.objects[c.library.values["string"]]; len(methods.content.keys) > 0 {
		settings["the string library"] = c.digest(methods.source.(lua.LValue))
	}
}

// partsUsed returns a variable or, if the source only ever reads it as
// name.field, those fields. A script's other parameters, such as resume, may then
// change although a callback reads one from the same table.
func (c *capture) partsUsed(source, name string, v lua.LValue) (parts []field) {
	whole := []field{{name, v}}
	t, ok := v.(*lua.LTable)
	if !ok || c.objects[t].standard != "" || metaField(t, "__index") != lua.LNil {
		return whole
	}
	tokens := strings.Fields("( " + source + " ) )") // so that a name has neighbours
	for k, token := range tokens {
		if token != name || tokens[k-1] == "." || tokens[k-1] == ":" {
			continue
		}
		if tokens[k+1] != "." {
			return whole
		}
		parts = append(parts, field{name + "." + tokens[k+2], t.RawGetString(tokens[k+2])})
	}
	if parts == nil {
		return whole
	}
	return parts
}

// untouched reports whether a variable is a global that is as cairn made it.
func (c *capture) untouched(variable *object) bool {
	name, isGlobal := variable.source.(global)
	if !isGlobal || variable.value != c.library.original(string(name)) {
		return false
	}
	o := c.objects[variable.value]
	return o == nil || len(o.content.keys) == 0
}

func plainText(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LNumber:
		if n, ok := whole(v); ok {
			return strconv.FormatInt(n, 10)
		}
		return strconv.FormatFloat(float64(v), 'g', -1, 64)
	case lua.LString:
		return strconv.QuoteToASCII(string(v))
	}
	return v.String()
}

// digest returns a short plain value as it is, and for any other the SHA-256 of
// all that it reaches. Objects are numbered in the order met, breadth first.
func (c *capture) digest(v lua.LValue) string {
	if isPlain(v) && len(plainText(v)) < 2*sha256.Size {
		return plainText(v)
	}
	hash := sha256.New()
	w := bufio.NewWriter(hash)
	numbers := map[*object]int{}
	var queue []*object
	write := func(thing any) {
		o := c.objects[thing]
		if v, ok := thing.(lua.LValue); ok && isPlain(v) {
			w.WriteString(plainText(v) + " ")
		} else if o != nil {
			if numbers[o] == 0 {
				queue = append(queue, o)
				numbers[o] = len(queue)
			}
			w.WriteString("#" + strconv.Itoa(numbers[o]) + " ")
		}
	}
	write(v)
	for k := 0; k < len(queue); k++ {
		o := queue[k]
		fmt.Fprintf(w, "\n%q ", c.label(o))
		for _, item := range o.content.items {
			write(item)
		}
		w.WriteString("; ")
		for k, key := range o.content.keys {
			write(key)
			write(o.content.values[k])
		}
		write(o.content.meta)
		write(o.value)
		for _, variable := range o.uses {
			if !c.untouched(variable) {
				write(variable.source)
			}
		}
	}
	w.Flush()
	return hex.EncodeToString(hash.Sum(nil))
}

// label returns what there is to an object beside the things that it holds.
func (c *capture) label(o *object) string {
	if o.standard != "" {
		return o.standard
	}
	at := func(p *core.Position) string {
		first, second := p.Scores()
		return fmt.Sprint(p.Board(), p.State(), p.Player(), first, second)
	}
	switch source := o.source.(type) {
	case *lua.LFunction:
		return c.session.vm.Source(source.Proto)
	case global:
		return "global " + string(source)
	case *game:
		return "game " + source.Name()
	case *lua.LUserData:
		switch v := source.Value.(type) {
		case position:
			return "position " + at(v.Position)
		case *line:
			label := []byte("line " + at(v.Start()))
			for k := range v.Len() {
				label = strconv.AppendQuoteToASCII(label, v.Step(k).Move.String())
			}
			return string(label)
		case diffTable:
			return fmt.Sprint("table ", at(v.Position()), v.prefix)
		case grundy:
			return "grundy " + v.game
		}
	}
	return ""
}
