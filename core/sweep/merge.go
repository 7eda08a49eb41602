package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"cairn/internal/words"
)

// Merge joins the shards of a sweep, given as their Out files, into what one
// process would have made. It writes out, with its record, unless that is "".
// Records and locks among the paths are passed over, so they may come from a
// loose pattern.
func Merge(ctx context.Context, paths []string, out string) (Result, error) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return strings.HasSuffix(path, recordSuffix) || strings.HasSuffix(path, lockSuffix)
	})
	if len(paths) == 0 {
		return Result{}, errors.New("there are no shards to merge")
	}
	var whole header
	var results []*result
	owners := map[int]string{}
	for k, path := range paths {
		h, cells, err := readShard(path, out)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return Result{}, err
		}
		if k == 0 {
			whole, results = h, make([]*result, h.Cells)
		}
		if err := whole.mismatch(h); err != nil {
			return Result{}, fmt.Errorf("%s and %s are not shards of the same sweep: %w", paths[0], path, err)
		}
		if owners[h.Shard] != "" {
			return Result{}, fmt.Errorf("%s and %s are both shard %d of %d", owners[h.Shard], path, h.Shard, h.Shards)
		}
		owners[h.Shard] = path
		for index, r := range cells {
			results[index] = r
		}
	}
	if err := whole.complete(owners, results); err != nil {
		return Result{}, err
	}
	whole.Shard, whole.Shards = 1, 1
	l, err := newLedger(whole, out)
	if err != nil {
		return Result{}, err
	}
	l.results = results
	if err := l.close(true); err != nil {
		return Result{}, err
	}
	return l.table(), nil
}

func readShard(path, out string) (header, map[int]*result, error) {
	h, cells, err := readRecord(path + recordSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		return h, nil, fmt.Errorf("the shard %s is missing its record, %s; copy that along with it", path, path+recordSuffix)
	}
	shard, err1 := os.Stat(path)
	target, err2 := os.Stat(out)
	if err1 == nil && err2 == nil && os.SameFile(shard, target) {
		return h, nil, fmt.Errorf("%s is both a shard and the file to write; narrow the pattern, or choose another file", out)
	}
	return h, cells, err
}

// mismatch says how another shard's sweep differs from this one's, if it does.
func (h header) mismatch(other header) error {
	if changed := other.differences(h); changed != nil {
		return errors.New(summarise(changed))
	}
	if h.Shards != other.Shards {
		return fmt.Errorf("one is of %d shards and the other of %d", h.Shards, other.Shards)
	}
	if h.Cells != other.Cells || !slices.EqualFunc(h.Axes, other.Axes, func(a, b storedAxis) bool { return keyOf([]any(a.Values)) == keyOf([]any(b.Values)) }) {
		return errors.New("their grids differ")
	}
	return nil
}

// complete fails unless every shard is there, and finished.
func (h header) complete(owners map[int]string, results []*result) error {
	var missing []int
	for shard := 1; shard <= h.Shards && len(missing) < maxCells; shard++ {
		if owners[shard] == "" {
			missing = append(missing, shard)
		}
	}
	if missing != nil {
		return fmt.Errorf("missing %s of %d: %s", words.Count(len(missing), "shard"), h.Shards,
			words.Elide(int64(len(missing)), 20, func(k int64) string { return fmt.Sprint(missing[k]) }))
	}
	if index := slices.Index(results, nil); index >= 0 {
		shard := index%h.Shards + 1
		return fmt.Errorf("the shard %s is unfinished, with cells missing; run --shard %d/%d again with resume = true", owners[shard], shard, h.Shards)
	}
	return nil
}
