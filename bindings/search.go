package bindings

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"cairn/bindings/internal/vm"
	"cairn/core"
	"cairn/core/counterexample"
	"cairn/internal/spell"
)

func searchOptions(trials string) []param {
	return slices.Concat([]param{optional("n", kindWhole|kindList, "the number of piles, or a list of them; 1 to 20 by default")}, boardOptions("0"), []param{
		optional("where", kindFunction, "function(board), which says whether a board counts"),
		optional("trials", kindCount, "the boards to try; "+trials+" by default. Once one fails, finding smaller ones takes more"),
		optional("seed", kindWhole, "--seed by default, or else 1"),
		optional("shrink", kindFlag, "false to stop at the first board that fails"),
	})
}

func searchFunctions() []*function {
	params := []param{required("options", kindOptions, "")}
	return []*function{{
		name: "counterexample", params: params,
		options: append([]param{required("claim", kindFunction, "function(board), which should be true of every board")}, searchOptions("100,000")...),
		summary: "The smallest board found for which a claim is false, or nil; then a report.",
		details: "Smallest means fewest piles, then least sum of absolute values, then first in dictionary order. " +
			"The report has tried; minimal, true only when every smaller board was tried; and exhaustive, true when none failed and every board was tried.",
		example: "show(counterexample{max = 9, claim = function(b)\n  return match(b, \"greedy\", \"optimal\").diff == solve(b).diff\nend})",
		run: func(c call) int {
			o := c.optionsAt(1)
			report, err := c.search(o, 100_000, func(options counterexample.Options) (counterexample.Report, error) {
				return counterexample.Find(c.context(), options, c.claim(o.get("claim")))
			})
			c.check(err)
			return c.searchResults(report)
		},
	}, {
		name: "judge", params: params,
		options: append([]param{
			required("command", kindList|kindText, "the program and its arguments, a word each; there is no shell"),
			gameParam(),
			optional("input", kindText|kindFunction, `what the program reads: "counted" (the default), "json", or function(board)`),
			optional("answer", kindText|kindFunction, `what it should print: "diff" (the default), "predict", "first", "outcome", or function(board)`),
			optional("timeout", kindNumber, "the seconds allowed for each board; 2 by default"),
		}, searchOptions("500")...),
		summary: "The smallest board found on which an outside program is wrong, or nil; then a report.",
		details: `The report is counterexample's, with expected, got, reason ("wrong", "crash" or "timeout") and, where it helps, detail. ` +
			"Output is compared word by word in any letter case; yes/no and 1/0 stand for true/false, and Alice/Bob for first/second.",
		example: `show(judge{command = {"echo", "yes"}, answer = "predict", max = 3})`,
		run:     judge,
	}}
}

// claim asks a Lua function about a board. One that returns nothing is a slip,
// which would otherwise make the first board a counterexample.
func (c call) claim(fn lua.LValue) func([]int64) (bool, error) {
	return func(board []int64) (bool, error) {
		results, err := c.callback(fn, c.numberList(board))
		if err == nil && len(results) == 0 {
			err = errors.New("the claim returned nothing; it must return true or false")
		}
		return err == nil && lua.LVAsBool(results[0]), err
	}
}

// search reads the options that both searches share, and runs one of them with
// the VM's generator set by the seed.
func (c call) search(o options, trials int64, run func(counterexample.Options) (counterexample.Report, error)) (counterexample.Report, error) {
	boards := o.boards(0)
	options := counterexample.Options{
		Sizes: c.sizes(o, 20), Min: boards.Min, Max: boards.Max, Distinct: boards.Distinct, Total: boards.Total,
		Trials: o.whole("trials", trials), Seed: o.whole("seed", c.defaultSeed()), NoShrink: o.get("shrink") == lua.LFalse,
	}
	if where := o.get("where"); where != lua.LNil {
		options.Where = func(board []int64) (bool, error) {
			answer, err := c.ask(where, c.numberList(board))
			return lua.LVAsBool(answer), err
		}
	}
	outer := *c.vm.Random()
	defer func() { *c.vm.Random() = outer }()
	c.vm.Seed(options.Seed)
	return run(options)
}

func (c call) searchResults(r counterexample.Report, more ...field) int {
	board := lua.LNil
	fields := []field{{"tried", c.number(r.Tried)}, {"minimal", lua.LBool(r.Minimal)}}
	if r.Board != nil {
		board, fields = c.numberList(r.Board), append(fields, more...)
	} else {
		fields = append(fields, field{"exhaustive", lua.LBool(r.Exhaustive)})
	}
	return c.results(board, c.record(fields...))
}

func judge(c call) int {
	o := c.optionsAt(1)
	g, err := c.toGame(o.get("game"))
	c.check(err)
	program := counterexample.Program{
		Command: c.texts("command", o.get("command")), Workers: c.options.Workers,
		Input: c.judgeInput(o.get("input")), Answer: c.judgeAnswer(o.get("answer"), g),
	}
	if seconds, ok := o.get("timeout").(lua.LNumber); ok {
		if seconds <= 0 {
			c.failf("timeout must be above 0 seconds, got %s", describe(seconds))
		}
		program.Timeout = max(1, time.Duration(min(seconds, 1e9)*1e9))
	}
	var failure counterexample.Failure
	report, err := c.search(o, 500, func(options counterexample.Options) (report counterexample.Report, err error) {
		report, failure, err = counterexample.Judge(c.context(), options, program)
		return report, err
	})
	c.check(err)
	more := []field{{"expected", lua.LString(failure.Expected)}, {"got", lua.LString(failure.Got)}, {"reason", lua.LString(failure.Reason)}}
	if failure.Detail != "" {
		more = append(more, field{"detail", lua.LString(failure.Detail)})
	}
	return c.searchResults(report, more...)
}

func joinPiles(board []int64, separator string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(board), "[]"), " ", separator)
}

func (c call) judgeInput(v lua.LValue) func([]int64) (string, error) {
	switch name := textOf(v); {
	case v.Type() == lua.LTFunction:
		return c.wordsFrom("input", v)
	case name == "json":
		return func(board []int64) (string, error) { return "[" + joinPiles(board, ",") + "]\n", nil }
	case v != lua.LNil && name != "counted":
		c.check(spell.Unknown("input", name, []string{"counted", "json"}))
	}
	return func(board []int64) (string, error) {
		return fmt.Sprintf("%d\n%s\n", len(board), joinPiles(board, " ")), nil
	}
}

func (c call) judgeAnswer(v lua.LValue, g *game) func([]int64) (string, error) {
	name, known := textOf(v), []string{"diff", "predict", "first", "outcome"}
	if v.Type() == lua.LTFunction {
		return c.wordsFrom("answer", v)
	} else if v != lua.LNil && !slices.Contains(known, name) {
		c.check(spell.Unknown("answer", name, known))
	}
	return func(board []int64) (string, error) {
		r, err := core.Solve(c.quiet, board, g.Game)
		switch name {
		case "predict":
			return strconv.FormatBool(g.Wins(r.Diff)), err
		case "first":
			return strconv.FormatInt(r.First, 10), err
		case "outcome":
			return r.Outcome(), err
		}
		return strconv.FormatInt(r.Diff, 10), err
	}
}

// wordsFrom makes a line of what a function returns: a value, or a list of them.
func (c call) wordsFrom(name string, fn lua.LValue) func([]int64) (string, error) {
	return func(board []int64) (string, error) {
		v, err := c.ask(fn, c.numberList(board))
		if err != nil {
			return "", err
		}
		values, err := oneOrMore("what "+name+" returns", v)
		parts := make([]string, len(values))
		for k, v := range values {
			if v == lua.LNil || !isPlain(v) {
				return "", fmt.Errorf("%s must return text, a number, true or false, or a list of those, got %s", name, describe(v))
			}
			parts[k] = vm.ToString(c.L, v)
		}
		return strings.TrimSuffix(strings.Join(parts, " "), "\n") + "\n", err
	}
}
