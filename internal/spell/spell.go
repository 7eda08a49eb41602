// Package spell words the error for a name that is not known.
package spell

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known name that word is most likely a slip for, or ""
// when none is close.
func Nearest(word string, known []string) string {
	word = strings.ToLower(word)
	best, least := "", 1+min(3, (len(word)+1)/3)
	for _, name := range known {
		if d := distance(word, strings.ToLower(name)); d < least {
			best, least = name, d
		}
	}
	return best
}

// distance is the edit distance, with two neighbours swapped counted as one slip.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && len(a) == len(b) {
		for i := range len(a) - 1 {
			if a[:i]+a[i+1:i+2]+a[i:i+1]+a[i+2:] == b {
				return 1
			}
		}
	}
	return d
}

// Unknown returns the error for a word that is not among the known names of
// its kind. It offers the nearest name, or else all of them.
func Unknown(kind, word string, known []string) error {
	if near := Nearest(word, known); near != "" {
		return fmt.Errorf("unknown %s %q (did you mean %q?)", kind, word, near)
	}
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %q (there are none)", kind, word)
	}
	return fmt.Errorf("unknown %s %q (choose from %s)", kind, word, strings.Join(known, ", "))
}
