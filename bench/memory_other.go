//go:build !unix

package main

import (
	"math"
	"os"
)

// peakMB is not known on this system.
func peakMB(*os.ProcessState) float64 { return math.NaN() }
