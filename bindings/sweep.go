package bindings

import (
	"os"
	"path/filepath"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"cairn/core/sweep"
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
			"A callback's p holds the cell's settings, p.seed, and in a trial p.trial. Callbacks run on copies of what they capture, and may not change those.",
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
