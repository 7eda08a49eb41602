package picture

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// HistogramOptions may all be left empty.
type HistogramOptions struct {
	Title, Label string
	Bins         int // whole numbers may get fewer, so that all bins are equally wide
}

const mostBins = 1000

// A histogram is the figure of counts in bins of equal width.
type histogram struct {
	title, label string
	start, width float64
	spacing      float64 // of whole values, each a multiple of it from start; else 0
	counts       []int
	notes        []string
}

// Histogram draws how often values fall in each bin. Whole numbers get bins
// that each cover equally many of the possible values.
func Histogram(values []float64, o HistogramOptions, to Target) error {
	bins := 40
	if to.File == "" {
		bins = 24
	}
	h, err := newHistogram(values, o, bins)
	if err != nil {
		return err
	}
	return to.show(h)
}

// newHistogram makes about most bins at the outside, unless o says how many.
func newHistogram(values []float64, o HistogramOptions, most int) (*histogram, error) {
	if o.Bins < 0 || o.Bins > mostBins {
		return nil, fmt.Errorf("bins must be from 1 to %d, not %d", mostBins, o.Bins)
	}
	finite := slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !drawable(x) })
	if len(finite) == 0 {
		return nil, errors.New("there are no finite numbers to draw")
	}
	var e extent
	mean := 0.0
	for _, x := range finite {
		e.add(x)
		mean += (x - mean) / float64(e.count)
	}
	h := &histogram{label: printable(o.Label)}
	h.title = cmp.Or(printable(o.Title), "Distribution of "+cmp.Or(h.label, "values"))
	h.notes = []string{fmt.Sprintf("%s from %s to %s, mean %s.", plural(e.count, "value"), number(e.least, 4), number(e.most, 4), number(mean, 4))}
	if n := len(values) - len(finite); n > 0 {
		h.notes = append(h.notes, "Left out: "+plural(n, "value")+", not finite.")
	}

	// Rice's rule, within what the medium has room for.
	wanted := min(max(2*math.Cbrt(float64(e.count)), 8), float64(most))
	if !e.fractions && max(-e.least, e.most) < 1<<52 {
		h.wholeBins(finite, e, o.Bins, wanted, most)
	} else {
		h.realBins(e, o.Bins, wanted)
	}
	for _, x := range finite {
		h.counts[min(h.bin(x), len(h.counts)-1)]++
	}
	return h, nil
}

func (h *histogram) bin(x float64) int {
	if h.spacing > 0 {
		return int(int64(x-h.start) / int64(h.width))
	}
	// The allowance puts 0.3 in the bin that starts at three times 0.1.
	return max(0, int((x-h.start)/h.width+1e-9))
}

// wholeBins makes the width a multiple of the values' common spacing. Diffs
// often share a parity, and other widths would draw a comb.
func (h *histogram) wholeBins(values []float64, e extent, bins int, wanted float64, most int) {
	var spacing int64
	for _, x := range values {
		for d := int64(x - e.least); d != 0; {
			spacing, d = d, spacing%d
		}
	}
	if h.spacing = float64(spacing); spacing == 0 || e.most-e.least < 4*h.spacing {
		h.spacing = 1 // too few distinct values to show a spacing
	}
	possible := (e.most-e.least)/h.spacing + 1
	h.start, h.width = e.least, h.spacing
	switch {
	case bins > 0:
		h.width *= math.Ceil(possible / float64(bins))
	case possible > float64(most):
		h.width *= roundStep(possible / wanted)
		// Start at a round number, or at 1 for values that count from 1.
		if e.least != 1 {
			h.start -= h.spacing * math.Floor((e.least-h.width*math.Floor(e.least/h.width))/h.spacing)
		}
	}
	h.counts = make([]int, h.bin(e.most)+1)
}

func (h *histogram) realBins(e extent, bins int, wanted float64) {
	a := newAxis("", e, false, 0)
	if bins > 0 {
		h.start, h.width = a.from, (a.to-a.from)/float64(bins)
	} else {
		h.width = roundStep((a.to - a.from) / wanted)
		h.start = h.width * math.Floor(a.from/h.width+1e-9)
		bins = max(1, int(math.Ceil((a.to-h.start)/h.width-1e-9)))
	}
	h.counts = make([]int, bins)
}

func (h *histogram) edge(i int) float64 {
	if x := h.start + float64(i)*h.width; math.Abs(x) > h.width*1e-9 {
		return x
	}
	return 0
}

// ends returns bin i's range as text; to is "" for a single value.
func (h *histogram) ends(i int) (from, to string) {
	size := max(math.Abs(h.edge(0)), math.Abs(h.edge(len(h.counts))))
	digits := min(16, 3+int(math.Log10(size/h.width+1)))
	if h.width != h.spacing {
		to = number(h.edge(i+1)-h.spacing, digits)
	}
	return number(h.edge(i), digits), to
}

func (h *histogram) print(s *screen) {
	var fromWidth, toWidth int
	for i := range h.counts {
		from, to := h.ends(i)
		fromWidth, toWidth = max(fromWidth, len(from)), max(toWidth, len(to))
	}
	tallest := slices.Max(h.counts)
	countWidth := len(strconv.Itoa(tallest))
	s.title(h.title)
	if h.label != "" {
		s.line(clip(h.label, s.width))
	}
	for i, count := range h.counts {
		from, to := h.ends(i)
		label := alignRight(from, fromWidth)
		if to != "" && fromWidth+toWidth+countWidth+16 <= s.width {
			label += " to " + alignRight(to, toWidth)
		} else if to != "" {
			label = "≥ " + label
		}
		room := max(1, s.width-columns(label)-countWidth-4)
		eighths := int(math.Ceil(float64(count) / float64(tallest) * float64(8*room)))
		bar := strings.Repeat("█", eighths/8)
		if eighths%8 > 0 {
			bar += string([]rune("▏▎▍▌▋▊▉")[eighths%8-1])
		}
		s.line(label + " ┤" + s.tinted(seriesColor(0, 1), bar) + " " + strconv.Itoa(count))
	}
	s.notes(h.notes)
}

func (h *histogram) paint(p *page) {
	// A bar of whole numbers is centred on them.
	left := func(i int) float64 { return h.edge(i) - h.spacing/2 }
	n := len(h.counts)
	pad := h.width * max(0.02*float64(n), float64(5-n)/2)
	x := newAxis(cmp.Or(h.label, "value"), extent{least: left(0) - pad, most: left(n) + pad, fractions: h.spacing == 0}, false, 0)
	y := axis{label: "count", to: 1.05 * float64(slices.Max(h.counts)), whole: true}
	b := p.inset(p.heading(h.title, h.notes), y)
	p.axes(b, x, y, true)
	for i, count := range h.counts {
		bar := box{b.x(x.place(left(i))), b.bottom, b.x(x.place(left(i + 1))), b.y(y.place(float64(count)))}
		gap := min(0.8, bar.width()/10)
		bar.left, bar.right, bar.top = bar.left+gap, bar.right-gap, max(bar.top, bar.bottom+1)
		if count > 0 {
			p.fill(seriesColor(0, 1), bar.corners()...)
		}
	}
}
