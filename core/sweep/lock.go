package sweep

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"cairn/internal/atomicfile"

	"github.com/gofrs/flock"
)

const lockSuffix = ".lock"

// claim checks that a results file and its record can be written, and keeps
// every other sweep from them until unlock. The system frees the lock if the
// process dies.
func claim(path string) (unlock func(), err error) {
	for _, file := range []string{path, path + recordSuffix} {
		if err := writable(file); err != nil {
			return nil, atomicfile.Cause(err)
		}
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	path += lockSuffix
	for {
		lock := flock.New(path, flock.SetPermissions(0o666))
		if locked, err := lock.TryLock(); err != nil {
			return nil, atomicfile.Cause(err)
		} else if !locked {
			return nil, errors.New("another sweep is writing it; wait for that one, or choose another out")
		}
		// The last holder removes the file, perhaps just after it was opened here.
		held, err := lock.Stat()
		if err != nil {
			lock.Unlock()
			return nil, err
		}
		if named, err := os.Stat(path); err == nil && os.SameFile(held, named) {
			return func() {
				stuck := os.Remove(path) != nil // Windows keeps an open file
				if lock.Unlock(); stuck {
					os.Remove(path)
				}
			}, nil
		}
		lock.Unlock()
	}
}

// writable fails if a file exists and cannot be replaced by results.
func writable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return f.Close()
}
