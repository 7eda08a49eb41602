package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cairn/internal/atomicfile"
	"cairn/internal/rowfile"
)

// syncEvery bounds what a power cut can lose. Killing the process loses nothing.
const syncEvery = time.Second

// A ledger holds a sweep's finished cells, and keeps its files up to date.
//
// The record is the truth, and gets each cell at once. Out is made from it, and
// gets a cell when all before it are there. Neither is touched until there is a
// cell to store, so a sweep that fails at once leaves earlier results alone.
type ledger struct {
	header  header
	results []*result // by index
	columns []string
	rows    [][]any // this shard's cells, as far as they have no gap
	next    int     // the index of the next row

	path   string // of Out, or "" for no files
	format rowfile.Format
	unlock func()
	record *os.File
	out    *rowfile.Appender
	synced time.Time
	err    error // after a failed write nothing more is written
}

func newLedger(h header, path string) (*ledger, error) {
	l := &ledger{header: h, results: make([]*result, h.Cells), next: h.Shard - 1, path: path}
	for _, axis := range h.Axes {
		l.columns = append(l.columns, axis.Name)
	}
	if l.columns = append(l.columns, h.Columns...); path == "" {
		return l, nil
	}
	var err error
	if l.format, err = rowfile.FormatOf(path, ""); err == nil {
		l.unlock, err = claim(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	return l, nil
}

func shardPath(path string, shard, shards int) string {
	if path == "" || shards == 0 {
		return path
	}
	ext := filepath.Ext(path)
	return fmt.Sprintf("%s.%d-of-%d%s", strings.TrimSuffix(path, ext), shard, shards, ext)
}

func openLedger(p *Plan, cells []cell) (*ledger, error) {
	if p.Resume && p.Out == "" {
		return nil, errors.New("resume needs out, the file to continue")
	}
	l, err := newLedger(newHeader(p, len(cells)), shardPath(p.Out, p.Shard, p.Shards))
	if err != nil || !p.Resume {
		return l, err
	}
	if err := l.resume(p, cells); err != nil {
		l.unlock()
		return nil, fmt.Errorf("cannot resume %s: %w", l.path, err)
	}
	return l, nil
}

// resume takes over the record's cells, at their places in the new grid.
func (l *ledger) resume(p *Plan, cells []cell) error {
	old, stored, err := readRecord(l.path + recordSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		if info, err := os.Stat(l.path); err == nil && info.Size() > 0 {
			return fmt.Errorf("its record, %s, is missing; leave out resume to replace the file, or choose another", l.path+recordSuffix)
		}
		return nil
	} else if err != nil {
		return err
	}
	if changed := l.header.differences(old); changed != nil {
		return fmt.Errorf("%s. Undo that, choose another out, or leave out resume to start again", summarise(changed))
	}
	byKey := map[string]*result{}
	for _, r := range stored {
		byKey[keyOf(r.at)] = r
	}
	for _, c := range cells {
		key := keyOf(p.values(p.cellAt(c.place)))
		l.results[c.index] = byKey[key]
		delete(byKey, key)
	}
	if len(byKey) > 0 {
		return fmt.Errorf("%d of its cells are no longer in the sweep; choose another out", len(byKey))
	}
	return l.start()
}

// wants reports whether a cell is this shard's and still to do.
func (l *ledger) wants(index int) bool {
	return index%l.header.Shards == l.header.Shard-1 && l.results[index] == nil
}

// start replaces the files by ones that hold the cells so far.
func (l *ledger) start() error {
	path := l.path + recordSuffix
	err := atomicfile.Write(path, func(w io.Writer) error {
		err := writeLine(w, l.header)
		for index := 0; index < len(l.results) && err == nil; index++ {
			if r := l.results[index]; r != nil {
				err = writeLine(w, l.header.stored(index, r))
			}
		}
		return err
	})
	if err == nil {
		l.record, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	l.synced = time.Now()
	return l.advance()
}

func (l *ledger) add(index int, r *result) error {
	switch l.results[index] = r; {
	case l.err != nil:
	case l.path == "":
		l.err = l.advance()
	case l.record == nil:
		l.err = l.start()
	default:
		l.err = writeLine(l.record, l.header.stored(index, r))
		if l.err == nil && time.Since(l.synced) > syncEvery {
			l.err, l.synced = l.record.Sync(), time.Now()
		}
		if l.err == nil {
			l.err = l.advance()
		}
	}
	if l.err != nil && l.record != nil {
		return fmt.Errorf("%w; the cells stored so far are safe, and resume = true continues", l.err)
	}
	return l.err
}

// advance makes rows of the cells that are next in order, and writes them.
func (l *ledger) advance() (err error) {
	rows, columns := len(l.rows), len(l.columns)
	for ; l.next < len(l.results) && l.results[l.next] != nil; l.next += l.header.Shards {
		l.rows = append(l.rows, l.row(l.results[l.next]))
	}
	switch {
	case l.path == "":
	case l.out == nil || len(l.columns) > columns:
		if l.out != nil {
			l.out.Close() // the file is about to be replaced
		}
		l.out, err = rowfile.Create(l.path, l.format, rowfile.Table{Columns: l.columns, Rows: l.rows})
	case len(l.rows) > rows:
		err = l.out.Append(l.rows[rows:]...)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", l.path, err)
	}
	return nil
}

// row lays a result out under the columns, to which it adds any that are new.
func (l *ledger) row(r *result) []any {
	row := make([]any, len(l.columns))
	copy(row, r.at)
	for k, name := range r.names {
		column := len(r.at) + k
		if column >= len(l.columns) || l.columns[column] != name {
			if column = slices.Index(l.columns, name); column < 0 {
				column, l.columns, row = len(l.columns), append(l.columns, name), append(row, nil)
			}
		}
		row[column] = r.values[k]
	}
	return row
}

func (l *ledger) table() Result {
	for k, row := range l.rows {
		l.rows[k] = append(row, make([]any, len(l.columns)-len(row))...)
	}
	return Result{l.columns, l.rows}
}

// close puts the files on the disk. A sweep that is complete has files even if
// it has no cells.
func (l *ledger) close(complete bool) (err error) {
	if l.path == "" {
		return l.advance()
	}
	defer l.unlock()
	if complete && l.record == nil {
		err = l.start()
	}
	if l.record != nil {
		err = cmp.Or(err, l.record.Sync(), l.record.Close())
	}
	if l.out != nil {
		err = cmp.Or(err, l.out.Close())
	}
	return err
}
