// Package picture draws plots, heatmaps and histograms, in the terminal or as
// PNG or SVG files.
//
// Each kind is first worked out as a figure that knows nothing of the medium,
// and then drawn on a screen of characters or on a page.
package picture

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"cairn/internal/atomicfile"
)

// A Target says where a picture goes.
type Target struct {
	File  string    // a .png or .svg file, written atomically; "" is the terminal
	Out   io.Writer // the terminal
	Width int       // its columns, taken as 40 to 200; 0 is 80
	Color bool      // whether Out takes escape codes
}

type figure interface {
	print(s *screen)
	paint(p *page)
}

func (to Target) show(f figure) error {
	if to.File == "" {
		s := screen{width: 80, color: to.Color}
		if to.Width > 0 {
			s.width = min(max(to.Width, 40), 200)
		}
		f.print(&s)
		_, err := io.WriteString(to.Out, s.text.String())
		return err
	}
	extension := strings.ToLower(filepath.Ext(to.File))
	if extension != ".png" && extension != ".svg" {
		return fmt.Errorf("a picture's file name must end in .png or .svg, not %q", filepath.Ext(to.File))
	}
	return atomicfile.Write(to.File, func(w io.Writer) error { return render(w, f, extension == ".svg") })
}

// largest keeps the differences of drawn values finite.
const largest = 1e300

func drawable(x float64) bool { return math.Abs(x) <= largest }

// printable spells out what would act on a terminal or break an SVG file.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || r == '\u200d' {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}

// shorten cuts text to the room that it has, as measured by width.
func shorten(text string, room float64, width func(string) float64) string {
	if width(text) <= room {
		return text
	}
	runes := []rune(text)
	for n := min(len(runes), 300); n > 0; n-- {
		if cut := string(runes[:n]) + "…"; width(cut) <= room {
			return cut
		}
	}
	return "…"
}

// number writes x with at most the given significant digits, but a whole
// number in full.
func number(x float64, digits int) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e16 {
		return strconv.FormatInt(int64(x), 10)
	}
	text := strconv.FormatFloat(x, 'g', digits, 64)
	if rounded, _ := strconv.ParseFloat(text, 64); math.Abs(rounded) >= 1 && math.Abs(rounded) < 1e7 {
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return tidyExponent(text)
}

func tidyExponent(text string) string {
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(text)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
