//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMB returns the largest resident size of a process that has ended.
func peakMB(p *os.ProcessState) float64 {
	size := float64(p.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		size *= 1024
	}
	return size / 1e6
}
