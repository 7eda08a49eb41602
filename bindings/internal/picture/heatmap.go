package picture

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"cairn/internal/rowfile"
)

// HeatmapOptions name the columns of a heatmap. What is left empty is chosen
// from the table.
type HeatmapOptions struct{ X, Y, Z, Title string }

// A Matrix is a diff table.
type Matrix struct {
	RowLabel, ColLabel     string // RowLabel is "" for a table of one dimension
	Row0, Col0, Rows, Cols int    // the first row's and column's numbers, and how many there are

	// At takes a row's and a column's number, and says false where there is no cell.
	At func(row, col int) (int64, bool)

	Path [][2]int // the row and column of each position on the best line
}

// A grid is the figure of a heatmap. Its cells count from 0 at the top left.
type grid struct {
	title, quantity string
	x, y            axis
	cols, rows      int
	centred         bool // the colours diverge from 0 even if all values have one sign
	path            [][2]int
	joined          bool // the path is drawn as a line
	notes           []string

	// sample returns a value, or NaN, for each block of xStep by yStep cells.
	sample  func(xStep, yStep int) []float64
	sampled string // how it does that, for a note
}

// Heatmap draws z over each pair of values of x and y. Rows that share a pair
// are averaged, and a note says so.
func Heatmap(t rowfile.Table, o HeatmapOptions, to Target) error {
	d, err := newDataset(t)
	if err != nil {
		return err
	}
	x, y, z, err := chooseCells(d, o)
	if err != nil {
		return err
	}
	fx, fy := d.factor(x), d.factor(y)
	g := &grid{quantity: d.name(z), cols: len(fx.values), rows: len(fy.values), sampled: "the mean"}
	g.title = cmp.Or(printable(o.Title), fmt.Sprintf("%s by %s and %s", g.quantity, d.name(x), d.name(y)))
	var rows []int
	cells := map[[2]int32]bool{}
	for row := range d.Rows {
		if fx.level[row] >= 0 && fy.level[row] >= 0 && !math.IsNaN(d.value(row, z)) {
			rows, cells[[2]int32{fx.level[row], fy.level[row]}] = append(rows, row), true
		}
	}
	if len(rows) == 0 {
		return errors.New("no row has an x, a y and a z to draw")
	}
	if len(cells) < len(rows) {
		g.notes = append(g.notes, "A cell is the mean of its rows"+over(d, d.varying(x, y, z))+".")
	}
	if n := len(d.Rows) - len(rows); n > 0 {
		g.notes = append(g.notes, "Left out: "+plural(n, "row")+" with no finite value.")
	}
	g.x, g.y = factorAxis(d.name(x), fx), factorAxis(d.name(y), fy)
	g.sample = func(xStep, yStep int) []float64 {
		width := blocks(g.cols, xStep)
		means := slices.Repeat([]float64{math.NaN()}, width*blocks(g.rows, yStep))
		counts := make([]float64, len(means))
		for _, row := range rows {
			i := (g.rows-1-int(fy.level[row]))/yStep*width + int(fx.level[row])/xStep
			if counts[i]++; counts[i] == 1 {
				means[i] = 0
			}
			means[i] += (d.value(row, z) - means[i]) / counts[i]
		}
		return means
	}
	return to.show(g)
}

func over(d *dataset, others []int) string {
	if len(others) == 0 {
		return ""
	}
	return ", over " + joinNames(d, others, " and ")
}

// factorAxis gives consecutive whole numbers round ticks, and names the rest.
func factorAxis(label string, f *factor) axis {
	n := len(f.values)
	consecutive := f.numeric
	for i := 0; i < n && consecutive; i++ {
		x := f.values[i].(float64)
		consecutive = x == math.Trunc(x) && math.Abs(x) < 1e9 && x == f.values[0].(float64)+float64(i)
	}
	if consecutive && n > 16 {
		return cellAxis(label, int(f.values[0].(float64)), n, nil)
	}
	return cellAxis(label, 0, n, f.names())
}

func chooseCells(d *dataset, o HeatmapOptions) (x, y, z int, err error) {
	chosen := []int{-1, -1, -1}
	for i, name := range []string{o.X, o.Y, o.Z} {
		if name != "" {
			if chosen[i], err = d.find(name); err != nil {
				return 0, 0, 0, err
			}
		}
	}
	for i := range 2 {
		if chosen[i] < 0 {
			chosen[i] = d.bestAxis(chosen...)
		}
		// One row, or a diagonal, is told apart by a single column.
		if next := len(d.parameters); chosen[i] < 0 && len(d.measures()) == 0 && next+1 < len(d.Columns) && !slices.Contains(chosen, next) {
			chosen[i] = next
		}
		if chosen[i] < 0 {
			return 0, 0, 0, errors.New("found no two parameters for the axes; name the columns x and y, or use plot")
		}
	}
	if chosen[2] < 0 {
		results := d.results(chosen...)
		if len(results) == 0 {
			return 0, 0, 0, errors.New("found no column of numbers for z")
		}
		chosen[2] = results[0]
	}
	return chosen[0], chosen[1], chosen[2], d.checkQuantity(chosen[2])
}

// DiffHeatmap draws a diff table on a scale centred on 0, with its path
// marked. It looks at no more cells than the picture can show.
func DiffHeatmap(m Matrix, title string, to Target) error {
	if m.Rows < 1 || m.Cols < 1 {
		return errors.New("the diff table has no cells to draw")
	}
	g := &grid{title: cmp.Or(printable(title), "diff for the player to move"), quantity: "diff", centred: true, sampled: "one"}
	var at func(row, col int) (int64, bool)
	if m.Rows == 1 && m.RowLabel == "" {
		at = g.wrap(m)
	} else {
		g.rows, g.cols, g.joined = m.Rows, m.Cols, true
		g.x = cellAxis(printable(m.ColLabel), m.Col0, m.Cols, nil)
		g.y = cellAxis(printable(m.RowLabel), m.Row0, m.Rows, nil).reversed()
		at = func(row, col int) (int64, bool) { return m.At(m.Row0+row, m.Col0+col) }
		for _, p := range m.Path {
			g.mark(p[0]-m.Row0, p[1]-m.Col0, at)
		}
	}
	g.sample = func(xStep, yStep int) []float64 {
		var values []float64
		for row := 0; row < g.rows; row += yStep {
			for col := 0; col < g.cols; col += xStep {
				if diff, ok := at(row, col); ok {
					values = append(values, float64(diff))
				} else {
					values = append(values, math.NaN())
				}
			}
		}
		return values
	}
	return to.show(g)
}

// mark adds a cell to the path, unless it is a final position with no cell.
func (g *grid) mark(row, col int, at func(row, col int) (int64, bool)) {
	if 0 <= row && row < g.rows && 0 <= col && col < g.cols {
		if _, ok := at(row, col); ok {
			g.path = append(g.path, [2]int{row, col})
		}
	}
}

// wrap lays a table of one dimension out in rows of a round length, like a
// calendar, so that a period shows as a pattern.
func (g *grid) wrap(m Matrix) (at func(row, col int) (int64, bool)) {
	name, first := printable(m.ColLabel), m.Col0
	if m.Cols <= 20 {
		g.rows, g.cols = 1, m.Cols
		g.x, g.y = cellAxis(name, first, m.Cols, nil), cellAxis("", 0, 1, []string{""})
	} else {
		g.cols = max(10, int(roundStep(math.Sqrt(float64(m.Cols)))))
		first -= first % g.cols
		g.rows = blocks(m.Col0+m.Cols-first, g.cols)
		starts := make([]string, g.rows)
		for i := range starts {
			starts[i] = strconv.Itoa(first + i*g.cols)
		}
		g.x, g.y = cellAxis("added to "+name, 0, g.cols, nil), cellAxis(name, 0, g.rows, starts).reversed()
	}
	at = func(row, col int) (int64, bool) {
		if i := first + row*g.cols + col; m.Col0 <= i && i < m.Col0+m.Cols {
			return m.At(m.Row0, i)
		}
		return 0, false
	}
	for _, p := range m.Path {
		g.mark((p[1]-first)/g.cols, (p[1]-first)%g.cols, at)
	}
	return at
}

func blocks(n, step int) int { return (n + step - 1) / step }

// A view is a grid at the resolution of one medium.
type view struct {
	cols, rows   int
	xStep, yStep int
	values       []float64
	scale        axis
	diverges     bool
	notes        []string
}

// view samples at odd steps: a diff's sign often alternates from one cell to
// the next, and an even step would show one sign alone.
func (g *grid) view(cols, rows int) view {
	v := view{xStep: blocks(g.cols, cols) | 1, yStep: blocks(g.rows, rows) | 1, notes: g.notes}
	v.cols, v.rows = blocks(g.cols, v.xStep), blocks(g.rows, v.yStep)
	v.values = g.sample(v.xStep, v.yStep)
	if v.xStep > 1 || v.yStep > 1 {
		v.notes = append(slices.Clone(v.notes), fmt.Sprintf("Each block shows %s of %d × %d cells.", g.sampled, v.yStep, v.xStep))
	}
	var e extent
	for _, value := range v.values {
		if !math.IsNaN(value) {
			e.add(value)
		}
	}
	if v.diverges = g.centred || e.least < 0 && e.most > 0; v.diverges {
		e.most = max(-e.least, e.most)
		e.least = -e.most
	}
	v.scale = newAxis(g.quantity, e, false, 0)
	return v
}

func (v view) color(place float64) color.NRGBA {
	if v.diverges {
		return diverging(place)
	}
	return sequential(place)
}

// labels returns each value as text, "" where there is none, and the longest.
// It returns nil if blocks stand for several cells.
func (v view) labels() (labels []string, longest string) {
	if v.xStep > 1 || v.yStep > 1 {
		return nil, ""
	}
	labels = make([]string, len(v.values))
	for i, value := range v.values {
		if !math.IsNaN(value) {
			labels[i] = number(value, 3)
		}
		if len(labels[i]) > len(longest) {
			longest = labels[i]
		}
	}
	return labels, longest
}

// onPath reports for each block whether the path meets it.
func (g *grid) onPath(v view) []bool {
	marked := make([]bool, len(v.values))
	for _, p := range g.path {
		marked[p[0]/v.yStep*v.cols+p[1]/v.xStep] = true
	}
	return marked
}
