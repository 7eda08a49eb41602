package bindings

import (
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/text"
	"cairn/core"
)

// grundy is the result of grundy() as a Lua value.
type grundy struct {
	*core.Grundy
	game string
}

func (grundy) class() string    { return "Grundy sequence" }
func (grundy) fields() []string { return []string{"period", "preperiod"} }

func (g grundy) index(c call, key lua.LValue) lua.LValue {
	if heap, ok := whole(key); ok && heap >= 0 {
		value, err := g.At(c.context(), heap)
		c.check(err)
		return c.number(value)
	}
	period, preperiod, ok := g.Period()
	switch name := textOf(key); {
	case name != "period" && name != "preperiod":
		return nil
	case !ok:
		return lua.LNil
	case name == "period":
		return c.number(period)
	}
	return c.number(preperiod)
}

func (g grundy) text(c call) string {
	const most = 60
	title, shown := g.game+": no period found", int64(20)
	if period, preperiod, ok := g.Period(); ok {
		title, shown = fmt.Sprintf("%s: period %d, preperiod %d", g.game, period, preperiod), min(most, max(shown, preperiod+2*period))
	}
	var values []string
	for heap := range shown {
		value, err := g.At(c.context(), heap)
		c.check(err)
		values = append(values, strconv.FormatInt(value, 10))
	}
	width := c.options.Width()
	return text.Paragraph("", title, width) + "\n" + text.Paragraph("from heap 0: ", strings.Join(values, " ")+" ...", width)
}
