package picture

import (
	"image/color"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A page has a slide's shape. Lengths are in points, from the bottom left.
const (
	pageWidth  = 720
	pageHeight = 405
	pageMargin = 20
	dpi        = 160 // 1600 by 900 pixels

	titleSize = 18
	labelSize = 14
	tickSize  = 12
	noteSize  = 10
)

// A page lays out its own axes on a gonum canvas. That way it shares its ticks
// with the terminal, and the program does not load fonts as it starts, which
// importing gonum's plot package would make it do.
type page struct {
	canvas vg.Canvas
	fonts  *font.Cache
	svg    bool
}

func render(w io.Writer, f figure, svg bool) error {
	var canvas vg.CanvasWriterTo
	if svg {
		canvas = vgsvg.New(pageWidth, pageHeight)
	} else {
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(pageWidth, pageHeight), vgimg.UseDPI(dpi))}
	}
	p := page{canvas, font.NewCache(liberation.Collection()), svg}
	p.fill(rgb(paper), box{0, 0, pageWidth, pageHeight}.corners()...)
	f.paint(&p)
	if !svg {
		_, err := canvas.WriteTo(w)
		return err
	}
	var text strings.Builder
	if _, err := canvas.WriteTo(&text); err != nil {
		return err
	}
	// gonum names no fallback font, and calls an embedded PNG a JPEG. Users'
	// text cannot match, as its quotes are escaped.
	_, err := strings.NewReplacer(
		`"font-family:Liberation Sans;`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`,
		`"data:image/jpg;`, `"data:image/png;`,
	).WriteString(w, text.String())
	return err
}

type box struct{ left, bottom, right, top float64 }

func (b box) width() float64          { return b.right - b.left }
func (b box) height() float64         { return b.top - b.bottom }
func (b box) x(place float64) float64 { return b.left + place*b.width() }
func (b box) y(place float64) float64 { return b.bottom + place*b.height() }
func (b box) at(x, y float64) vg.Point {
	return pt(b.x(x), b.y(y))
}

func (b box) corners() []vg.Point {
	return []vg.Point{b.at(0, 0), b.at(1, 0), b.at(1, 1), b.at(0, 1)}
}

func pt(x, y float64) vg.Point { return vg.Point{X: vg.Length(x), Y: vg.Length(y)} }

func path(points []vg.Point) vg.Path {
	var p vg.Path
	p.Move(points[0])
	for _, point := range points[1:] {
		p.Line(point)
	}
	return p
}

func (p *page) fill(c color.Color, points ...vg.Point) {
	outline := path(points)
	outline.Close()
	p.canvas.SetColor(c)
	p.canvas.Fill(outline)
}

func (p *page) stroke(c color.Color, width float64, points ...vg.Point) {
	p.canvas.SetColor(c)
	p.canvas.SetLineWidth(vg.Length(width))
	p.canvas.Stroke(path(points))
}

// marker draws one of several shapes, so that lines differ without colour.
func (p *page) marker(shape int, c color.Color, at vg.Point, radius float64) {
	shapes := [...]struct{ corners, turn, size float64 }{{16, 0, 1}, {4, 0.5, 1.25}, {3, 0, 1.45}, {4, 0, 1.3}, {3, 0.5, 1.45}}
	s := shapes[shape%len(shapes)]
	points := make([]vg.Point, int(s.corners))
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + s.turn) / s.corners)
		points[i] = at.Add(pt(sin*radius*s.size, cos*radius*s.size))
	}
	p.fill(c, points...)
}

func (p *page) face(size float64) font.Face {
	return p.fonts.Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, vg.Length(size))
}

// ruler returns the function that measures text of a size.
func (p *page) ruler(size float64) func(string) float64 {
	face := p.face(size)
	return func(text string) float64 { return float64(face.Width(p.withBoxes(text))) }
}

// withBoxes puts boxes in place of the characters that the font lacks, which
// would otherwise vanish from a PNG and take no room in an SVG's layout.
func (p *page) withBoxes(text string) string {
	var b strings.Builder
	outlines := p.face(tickSize).Face
	for _, r := range text {
		if glyph, err := outlines.GlyphIndex(nil, r); err == nil && glyph != 0 {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Repeat("□", columns(string(r))))
		}
	}
	return b.String()
}

// The share of a text that lies before the point it is written at.
const (
	fromLeft  = 0
	centred   = 0.5
	fromRight = 1
)

// write centres text on y.
func (p *page) write(text string, size float64, c color.Color, x, y, align float64) {
	if !p.svg {
		text = p.withBoxes(text)
	}
	if text != "" {
		p.canvas.SetColor(c)
		p.canvas.FillString(p.face(size), pt(x-align*p.ruler(size)(text), y-0.35*size), text)
	}
}

// heading writes the title and the notes, and returns the room between them.
func (p *page) heading(title string, notes []string) box {
	b := box{pageMargin, pageMargin - 6, pageWidth - pageMargin, pageHeight - pageMargin}
	size := max(labelSize, min(titleSize, math.Floor(titleSize*b.width()/p.ruler(titleSize)(title))))
	p.write(shorten(title, b.width(), p.ruler(size)), size, rgb(ink), b.left, b.top-titleSize/2, fromLeft)
	b.top -= titleSize + 16
	if len(notes) > 0 {
		p.write(shorten(strings.Join(notes, " "), b.width(), p.ruler(noteSize)), noteSize, rgb(muted), b.left, b.bottom+2, fromLeft)
		b.bottom += noteSize + 2
	}
	return b
}

func (p *page) sideTicks(y axis, height float64) (ticks []tick, width float64) {
	ticks = y.fit(height, 3, 8, func(string) float64 { return tickSize })
	for i := range ticks {
		ticks[i].label = shorten(ticks[i].label, 150, p.ruler(tickSize))
		width = max(width, p.ruler(tickSize)(ticks[i].label))
	}
	return ticks, width
}

// inset returns what is left of b for the data, beside the axes' labels.
func (p *page) inset(b box, y axis) box {
	b.bottom += tickSize + labelSize + 18
	_, width := p.sideTicks(y, b.height())
	b.left += width + labelSize + 18
	b.right -= 10
	return b
}

// axes draws the ticks and labels around the data's box, and perhaps a grid in it.
func (p *page) axes(b box, x, y axis, grid bool) {
	ticks, width := p.sideTicks(y, b.height())
	for _, t := range ticks {
		if grid {
			p.stroke(rgb(faint), 0.7, b.at(0, t.place), b.at(1, t.place))
		} else {
			p.stroke(rgb(muted), 0.8, b.at(0, t.place), pt(b.left-4, b.y(t.place)))
		}
		p.write(t.label, tickSize, rgb(ink), b.left-7, b.y(t.place), fromRight)
	}
	for _, t := range x.fit(b.width(), 8, 12, p.ruler(tickSize)) {
		p.stroke(rgb(muted), 0.8, b.at(t.place, 0), pt(b.x(t.place), b.bottom-4))
		half := p.ruler(tickSize)(t.label) / 2
		p.write(t.label, tickSize, rgb(ink), min(b.x(t.place), pageWidth-half-4), b.bottom-8-tickSize/2, centred)
	}
	p.stroke(rgb(muted), 0.8, b.at(0, 0), b.at(1, 0))
	if !grid {
		p.stroke(rgb(muted), 0.8, b.at(0, 0), b.at(0, 1))
	}
	p.write(shorten(x.label, 500, p.ruler(labelSize)), labelSize, rgb(ink), b.x(0.5), b.bottom-tickSize-15-labelSize/2, centred)

	if columns(y.label) <= 2 {
		p.write(y.label, labelSize, rgb(ink), b.left-width-18-labelSize/2, b.y(0.5), centred)
		return
	}
	p.canvas.Push()
	p.canvas.Translate(pt(b.left-width-18-labelSize/2, b.y(0.5)))
	p.canvas.Rotate(math.Pi / 2)
	p.write(shorten(y.label, 290, p.ruler(labelSize)), labelSize, rgb(ink), 0, 0, centred)
	p.canvas.Pop()
}
