package picture

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
)

func (g *grid) print(s *screen) {
	const mostRows = 32
	rows := blocks(g.rows, blocks(g.rows, mostRows)|1)
	ticks := rows
	if rows < g.rows {
		ticks /= 2
	}
	side := s.sideLabels(g.y, rows, ticks)
	room := s.width - columns(side[0]) - 3
	v := g.view(room, mostRows)
	labels, longest := v.labels()
	size := min(room/v.cols, max(2, 40/v.cols), 8)
	if need := len(longest) + 2; labels != nil && need*v.cols <= room {
		size = max(need, size)
	} else {
		labels = nil
	}
	if g.x.names != nil {
		widest := slices.MaxFunc(g.x.names, func(a, b string) int { return columns(a) - columns(b) })
		size = max(size, min(columns(widest)+1, room/v.cols))
	}

	lines := make([]string, v.rows)
	for i, marked := range g.onPath(v) {
		text := spaces(size)
		switch value := v.values[i]; {
		case labels != nil && marked:
			text = centre("["+labels[i]+"]", len(longest)+2, size)
		case labels != nil:
			text = centre(labels[i]+" ", len(longest)+2, size)
		case marked:
			text = centre("●", 1, size)
		case !math.IsNaN(value) && !s.color:
			text = strings.Repeat(v.shade(value), size)
		}
		if !math.IsNaN(v.values[i]) {
			text = s.filled(v.color(v.scale.place(v.values[i])), text)
		}
		lines[i/v.cols] += text
	}
	s.title(g.title)
	s.frame(g.x, g.y, side, lines, size*v.cols)

	name := clip(g.quantity, s.width-1) + ":"
	key := []item{{name, columns(name)}}
	if labels == nil || s.color {
		key = append(key, v.key(s)...)
	} else {
		key[0] = item{"Cells show " + clip(g.quantity, s.width-12) + ".", min(s.width, columns(g.quantity)+12)}
	}
	if len(g.path) > 0 && labels != nil {
		key = append(key, item{"[ ] best line", 13})
	} else if len(g.path) > 0 {
		key = append(key, item{"● best line", 11})
	}
	s.flow(key, 2)
	s.notes(v.notes)
}

// centre aligns text to the right of a field that is centred in a cell.
func centre(text string, field, size int) string {
	before := (size - field + 1) / 2
	return spaces(before) + alignRight(text, field) + spaces(size-field-before)
}

// shade stands in for a colour. On a diverging scale it shows the exact sign.
func (v view) shade(value float64) string {
	place := v.scale.place(value)
	switch {
	case !v.diverges:
		return string([]rune("·░▒▓█")[slot(place, 5)])
	case value > 0:
		return string([]rune("+#")[slot(max(2*place-1, 0), 2)])
	case value < 0:
		return string([]rune("-=")[slot(max(1-2*place, 0), 2)])
	}
	return "0"
}

// key explains the colours by values along the scale, or each shade by the
// values that it stands for.
func (v view) key(s *screen) []item {
	var items []item
	add := func(sample, text string) {
		text = clip(text, s.width-3)
		items = append(items, item{sample + " " + text, 3 + columns(text)})
	}
	if s.color {
		for _, t := range v.scale.ticks(6) {
			add(s.filled(v.color(t.place), "  "), t.label)
		}
		return items
	}
	values := slices.DeleteFunc(slices.Clone(v.values), math.IsNaN)
	slices.Sort(values)
	for len(values) > 0 {
		shade, n := v.shade(values[0]), 1
		for n < len(values) && v.shade(values[n]) == shade {
			n++
		}
		text := number(values[0], 3)
		if last := number(values[n-1], 3); last != text {
			text += " to " + last
		}
		add(shade+shade, text)
		values = values[n:]
	}
	return items
}

func (g *grid) paint(p *page) {
	v := g.view(250, 150)
	if g.centred && max(g.cols, g.rows) > 120 {
		// Finer blocks of alternating sign would blur into one muddy colour.
		v = g.view(100, 60)
	}
	b := p.inset(p.heading(g.title, v.notes), g.y)
	ticks, width := p.sideTicks(v.scale, b.height()-50)
	width = max(24+width, min(130, p.ruler(labelSize)(g.quantity)), 70)
	b.right -= width + 14
	whole := b
	if g.rows == 1 {
		b.bottom, b.top = b.y(0.5)-30, b.y(0.5)+30
	}
	p.raster(b, func(x, y float64) color.NRGBA {
		value := v.values[slot(1-y, g.rows)/v.yStep*v.cols+slot(x, g.cols)/v.xStep]
		if math.IsNaN(value) {
			return rgb(paper)
		}
		return v.color(v.scale.place(value))
	})
	p.axes(b, g.x, g.y, false)
	numbered := g.paintLabels(p, b, v)
	g.paintPath(p, b, v, numbered)

	bar := box{whole.right + 24, whole.bottom, whole.right + 38, whole.top - 26}
	p.write(shorten(g.quantity, 130, p.ruler(labelSize)), labelSize, rgb(ink), bar.left, whole.top-6, fromLeft)
	p.raster(bar, func(_, y float64) color.NRGBA { return v.color(y) })
	for _, t := range ticks {
		p.stroke(rgb(muted), 0.8, bar.at(1, t.place), pt(bar.right+3, bar.y(t.place)))
		p.write(t.label, tickSize, rgb(ink), bar.right+7, bar.y(t.place), fromLeft)
	}
	if len(g.path) > 0 {
		y := bar.bottom - 32
		if sample := (box{bar.left + 1, y - 6, bar.right - 1, y + 6}); numbered {
			p.outline(sample)
		} else {
			p.marker(0, rgb(ink), sample.at(0.5, 0.5), 3)
		}
		p.write("best line", tickSize, rgb(ink), bar.right+7, y, fromLeft)
	}
}

// raster fills b with an image of the page's own resolution, which keeps the
// edges of cells sharp and an SVG file small.
func (p *page) raster(b box, shade func(x, y float64) color.NRGBA) {
	width, height := max(1, int(b.width()*dpi/72)), max(1, int(b.height()*dpi/72))
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, shade((float64(x)+0.5)/float64(width), 1-(float64(y)+0.5)/float64(height)))
		}
	}
	p.canvas.DrawImage(vg.Rectangle{Min: b.at(0, 0), Max: b.at(1, 1)}, img)
}

func (p *page) outline(b box) {
	ring := append(b.corners(), b.at(0, 0), b.at(1, 0))
	p.stroke(rgb(paper), 3.4, ring...)
	p.stroke(rgb(ink), 1.8, ring...)
}

func (g *grid) cell(b box, row, col int) box {
	x, y := float64(col)/float64(g.cols), 1-float64(row)/float64(g.rows)
	return box{b.x(x), b.y(y - 1/float64(g.rows)), b.x(x + 1/float64(g.cols)), b.y(y)}
}

// paintLabels writes the values in their cells, and reports whether they fit.
func (g *grid) paintLabels(p *page, b box, v view) bool {
	labels, longest := v.labels()
	cell := g.cell(b, 0, 0)
	size := math.Floor(min(labelSize, cell.height()-7, labelSize*(cell.width()-8)/p.ruler(labelSize)(longest)))
	if labels == nil || size < 9 {
		return false
	}
	for i, label := range labels {
		if cell := g.cell(b, i/v.cols, i%v.cols); label != "" {
			p.write(label, size, inkOn(v.color(v.scale.place(v.values[i]))), cell.x(0.5), cell.y(0.5), centred)
		}
	}
	return true
}

// paintPath outlines numbered cells, and otherwise draws through their middles.
func (g *grid) paintPath(p *page, b box, v view, numbered bool) {
	var line []vg.Point
	seen := make([]bool, len(v.values))
	for _, at := range g.path {
		block := at[0]/v.yStep*v.cols + at[1]/v.xStep
		if seen[block] {
			continue
		}
		seen[block] = true
		if cell := g.cell(b, at[0], at[1]); numbered {
			p.outline(box{cell.left + 1.5, cell.bottom + 1.5, cell.right - 1.5, cell.top - 1.5})
		} else {
			line = append(line, cell.at(0.5, 0.5))
		}
	}
	radius := min(3, b.height()/float64(v.rows)/3, b.width()/float64(v.cols)/3)
	if g.joined && len(line) > 0 {
		p.stroke(rgb(paper), 3.6, line...)
		p.stroke(rgb(ink), 1.8, line...)
		if radius = 2.6; len(line) > 60 {
			line = []vg.Point{line[0], line[len(line)-1]}
		}
	}
	for _, at := range line {
		if radius > 1.5 {
			p.marker(0, rgb(paper), at, radius+0.9)
		}
		p.marker(0, rgb(ink), at, radius)
	}
}
