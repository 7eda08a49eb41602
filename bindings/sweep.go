package bindings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"cairn/core"
	"cairn/core/sweep"
	"cairn/internal/spell"
	"cairn/internal/words"
)

// cellSettings may be fixed or in the grid.
func cellSettings() []param {
	return slices.Concat([]param{optional("n", kindWhole, "the number of piles")}, boardOptions("1"), []param{
		gameParam(), optional("first_plays", kindStrategy, strategyDoc), optional("second_plays", kindStrategy, "the same, for the second player"),
	})
}

const defaultTrials = 10_000

func sweepFunctions() []*function {
	return []*function{{
		name: "sweep", params: []param{required("options", kindOptions, "")},
		options: slices.Concat(
			[]param{optional("over", kindTable, "the grid: a list of values for each key, first key slowest. A key is one of the settings from n to second_plays, or your own")},
			cellSettings(),
			[]param{
				optional("trials", kindCount|kindText, `the boards in each cell, or "all" for every board and exact figures; 10,000 by default`),
				optional("seed", kindWhole, "--seed by default, or else 1"),
				optional("measure", kindTable|kindText, `names of built-in measures, and name = function(board, p); "first_wins" by default. See help "measures"`),
				optional("where", kindFunction, "function(p), which says whether a cell is wanted"),
				optional("board", kindFunction, "function(p), which makes each trial's board"),
				optional("run", kindFunction, "function(p), which returns a cell's results as a record, in place of trials"),
				optional("out", kindPath, "a .csv, .json, .jsonl or .md file that gets each cell as it finishes"),
				optional("resume", kindFlag, "true to continue out, also with a wider grid"),
			}),
		summary: "Runs an experiment over a grid, on all cores, and returns rows.",
		details: "The same seed gives the same results for any workers, shards or resumes. " +
			"A callback's p holds the cell's settings, and in a trial p.trial. Callbacks run on copies of what they capture, and may not change those.",
		example: `print(sweep{over = {n = range(3, 9, 2)}, trials = 1e4, measure = {"first_wins"}})`,
		run: func(c call) int {
			e := c.experiment(c.optionsAt(1))
			result, err := sweep.Run(c.context(), e.plan)
			c.check(e.explain(err))
			return c.results(c.rowsOf(result.Columns, result.Rows))
		},
	}, {
		name: "merge",
		params: []param{
			required("shards", kindPath|kindList, `a pattern such as "wins.*-of-8.csv", or a list of files`),
			optional("out", kindPath, "a file for the whole result"),
		},
		summary: "Joins the shards of a sweep into the rows that one process would have made.",
		details: "It refuses shards that are missing, unfinished or of different sweeps.",
		example: "sweep{over = {n = {3, 5}}, out = \"wins.1-of-1.csv\"}\nprint(merge(\"wins.*-of-1.csv\", \"wins.csv\"))",
		run: func(c call) int {
			result, err := sweep.Merge(c.context(), c.shardPaths(), textOf(c.L.Get(2)))
			c.check(err)
			return c.results(c.rowsOf(result.Columns, result.Rows))
		},
	}}
}

func (c call) shardPaths() []string {
	if list, ok := c.L.Get(1).(*lua.LTable); ok {
		return c.texts("shards", list)
	}
	pattern := textOf(c.L.Get(1))
	if _, err := os.Stat(pattern); err == nil {
		return []string{pattern}
	}
	paths, err := filepath.Glob(pattern)
	if c.check(aboutPath(pattern, err)); len(paths) == 0 {
		c.failf("no file matches %q", pattern)
	}
	return paths
}

// texts reads one text, or a list of them.
func (c call) texts(name string, v lua.LValue) (texts []string) {
	if v == lua.LNil {
		return nil
	}
	values, err := oneOrMore(name, v)
	c.check(err)
	for k, v := range values {
		if v.Type() == lua.LTNumber {
			v = lua.LString(inline(v))
		}
		c.checkValue(required(fmt.Sprintf("%s[%d]", name, k+1), kindText, ""), v)
		texts = append(texts, textOf(v))
	}
	return texts
}

// An experiment is a sweep as Lua gave it. Its values are the capture's.
type experiment struct {
	plan     sweep.Plan
	capture  *capture
	fixed    []field // the settings outside the grid, with their defaults
	grid     [][]lua.LValue
	measures []lua.LValue // nil for a built-in one
	// Each is nil when it is not given.
	where, board, run lua.LValue
}

func (c call) experiment(o options) *experiment {
	e := &experiment{capture: c.newCapture(), plan: sweep.Plan{
		Seed: o.whole("seed", c.defaultSeed()), Workers: c.options.Workers,
		Out: o.text("out"), Resume: o.flag("resume"), Settings: map[string]string{},
	}}
	if !c.worker {
		e.plan.Shard, e.plan.Shards = c.options.Shard, c.options.Shards
	}
	e.plan.Hire = e.hire
	for _, callback := range []struct {
		name string
		to   *lua.LValue
	}{{"where", &e.where}, {"board", &e.board}, {"run", &e.run}} {
		if o.has(callback.name) {
			*callback.to = o.get(callback.name)
			e.take(c, callback.name, *callback.to)
		}
	}
	if over, ok := o.get("over").(*lua.LTable); ok {
		for key, values := range entries(over) {
			e.addAxis(c, key, values)
		}
	}
	e.fix(c, o)
	if e.run == nil {
		e.readTrials(c, o)
		e.readMeasures(c, o)
		e.warnOfIdleKeys(c)
	} else if o.has("trials") || o.has("measure") || o.has("board") {
		c.failf("run is called once for each cell, so it cannot go with trials, measure or board")
	}
	return e
}

// take captures a value that the results depend on.
func (e *experiment) take(c call, name string, v lua.LValue) {
	if c.check(e.capture.add(name, v)); e.plan.Out != "" {
		e.capture.fingerprint(e.plan.Settings, name, v)
	}
}

func (e *experiment) axis(name string) int {
	return slices.IndexFunc(e.plan.Axes, func(a sweep.Axis) bool { return a.Name == name })
}

// addAxis reads a key of the grid. A value is labelled by its key if it has one,
// as in {mine = function(p) ... end}.
func (e *experiment) addAxis(c call, key, given lua.LValue) {
	name := textOf(key)
	if key.Type() != lua.LTString {
		c.failf("over goes by name, as in over = {n = {3, 5}}, but got %s without one", inline(given))
	}
	list, ok := given.(*lua.LTable)
	if !ok {
		list = c.list(given)
	}
	axis, settings := sweep.Axis{Name: name}, cellSettings()
	setting := slices.IndexFunc(settings, func(p param) bool { return p.name == name && e.run == nil })
	var values []lua.LValue
	for label, v := range entries(list) {
		if label.Type() != lua.LTString && label != lua.LNumber(len(values)+1) {
			c.check(hole("over."+name, len(values)+1))
		}
		cell, err := toCell(v, 0)
		if setting >= 0 {
			c.checkValue(required("each value of over."+name, settings[setting].kind, ""), v)
			if name == "game" {
				g, err := c.toGame(v)
				c.check(err)
				cell = g.Name()
			}
		}
		switch {
		case label.Type() == lua.LTString:
			cell = textOf(label)
		case v.Type() == lua.LTFunction:
			cell = fmt.Sprintf("function %d", len(values)+1)
		case err != nil:
			cell = inline(v)
		}
		c.check(e.capture.add("over."+name, v))
		g, isGame := unwrap[*game](v)
		if e.plan.Out != "" && (label.Type() == lua.LTString || !isPlain(v) && (!isGame || g.definition != nil)) {
			axis.Fingerprints = append(axis.Fingerprints, make([]string, len(values)-len(axis.Fingerprints))...)
			axis.Fingerprints = append(axis.Fingerprints, e.capture.digest(v))
		}
		axis.Values, values = append(axis.Values, cell), append(values, v)
	}
	e.plan.Axes, e.grid = append(e.plan.Axes, axis), append(e.grid, values)
}

// fix reads the settings that are not in the grid.
func (e *experiment) fix(c call, o options) {
	defaults := map[string]lua.LValue{
		"min": lua.LNumber(1), "max": lua.LNumber(100), "distinct": lua.LFalse,
		"game": lua.LString("ends"), "first_plays": lua.LString("optimal"), "second_plays": lua.LString("optimal"),
	}
	for _, p := range cellSettings() {
		v := o.get(p.name)
		switch {
		case e.axis(p.name) >= 0 && v != lua.LNil:
			c.failf("%s is both fixed and in the grid; give it once", p.name)
		case e.axis(p.name) >= 0:
			continue
		case v == lua.LNil && e.run == nil && defaults[p.name] != nil:
			v = defaults[p.name]
		case v == lua.LNil && p.name == "n" && e.run == nil && e.board == nil:
			c.failf("n is missing; give the number of piles as n = 9 or over = {n = range(1, 9)}, or else board or run")
		case v == lua.LNil:
			continue
		}
		e.fixed = append(e.fixed, field{p.name, v})
		if p.name == "game" && v.Type() == lua.LTString {
			g, err := c.toGame(v)
			c.check(err)
			e.plan.Settings["game"] = g.Name()
		} else {
			e.take(c, p.name, v)
		}
	}
}

func (e *experiment) readTrials(c call, o options) {
	e.plan.Trials = o.whole("trials", defaultTrials)
	if v := o.get("trials"); textOf(v) == "all" {
		e.plan.Trials = sweep.AllBoards
	} else if v.Type() == lua.LTString {
		c.failf(`trials must be a whole number or "all", got %s`, describe(v))
	}
}

func (e *experiment) readMeasures(c call, o options) {
	list, ok := o.get("measure").(*lua.LTable)
	if !o.has("measure") {
		list = c.list(lua.LString("first_wins"))
	} else if !ok {
		list = c.list(o.get("measure"))
	}
	for key, v := range entries(list) {
		switch named := key.Type() == lua.LTString; {
		case !named && v.Type() == lua.LTString:
			e.plan.Measures, e.measures = append(e.plan.Measures, sweep.Measure{Name: textOf(v)}), append(e.measures, nil)
		case named && v.Type() == lua.LTFunction:
			e.plan.Measures, e.measures = append(e.plan.Measures, sweep.Measure{Name: textOf(key), Custom: true}), append(e.measures, v)
			e.take(c, "measure."+textOf(key), v)
		default:
			c.failf(`a measure is a built-in one's name or name = function(board, p), as in {"diff", top = function(b) return b[1] end}; got %s under the key %s`, describe(v), inline(key))
		}
	}
	if len(e.measures) == 0 {
		c.failf("measure is empty; choose from %s", strings.Join(sweep.MeasureNames(), ", "))
	}
}

// warnOfIdleKeys points out a key of the grid that nothing can read, which is
// most often a slip for a setting.
func (e *experiment) warnOfIdleKeys(c call) {
	if e.where != nil || e.board != nil || slices.ContainsFunc(e.measures, func(v lua.LValue) bool { return v != nil }) {
		return
	}
	var known []string
	for _, p := range cellSettings() {
		known = append(known, p.name)
	}
	for _, axis := range e.plan.Axes {
		if !slices.Contains(known, axis.Name) {
			fmt.Fprintf(c.console.Stderr(), "sweep: warning: no callback reads over.%s, so it changes nothing: %v\n", axis.Name, spell.Unknown("setting", axis.Name, known))
		}
	}
}

// settings returns a cell's settings, the grid's first.
func (e *experiment) settings(cell []int) []field {
	all := make([]field, 0, len(cell)+len(e.fixed))
	for k, at := range cell {
		all = append(all, field{e.plan.Axes[k].Name, e.grid[k][at]})
	}
	return append(all, e.fixed...)
}

// explain adds to a cell's failure the way to bring it about again.
func (e *experiment) explain(err error) error {
	failure, ok := errors.AsType[*sweep.CellError](err)
	if !ok || failure.Trial == 0 && failure.Seed < 0 {
		return err
	}
	if failure.Trial == 0 {
		return fmt.Errorf("%w\nits random numbers followed math.randomseed(%d)", err, failure.Seed)
	}
	var again []string
	if failure.Board != nil {
		again = append(again, "the board is "+words.Board(failure.Board))
	}
	if e.board != nil {
		again = append(again, fmt.Sprintf("to make it again: math.randomseed(%d), then board(p) with p.trial = %d", failure.Seed, failure.Trial))
	} else if e.plan.Trials != sweep.AllBoards {
		again = append(again, "to make it again: "+boardCall(boardsOf(e.settings(failure.Cell)), e.plan.Seed, failure.Trial))
	}
	return fmt.Errorf("%w\n%s", err, strings.Join(again, "\n"))
}

func boardCall(b core.Boards, seed, trial int64) string {
	s := fmt.Sprintf("random_board{n = %d, min = %d, max = %d", b.N, b.Min, b.Max)
	if b.Distinct {
		s += ", distinct = true"
	}
	if b.Total != core.AnyTotal {
		s += fmt.Sprintf(", total = %q", b.Total)
	}
	return s + fmt.Sprintf(", seed = %d, trial = %d}", seed, trial)
}
