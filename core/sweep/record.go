package sweep

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A record is the file beside Out from which a sweep is resumed or merged: a
// header line and a line for each finished cell, all JSON. docs/sweeps.md
// describes it. Every later release must read each version.
const (
	recordVersion = 1
	recordSuffix  = ".sweep"
)

type header struct {
	Version  int               `json:"cairn_sweep"`
	Settings map[string]string `json:"settings"`
	Axes     []storedAxis      `json:"axes"`
	Columns  []string          `json:"columns"` // of a cell that names none
	Cells    int               `json:"cells"`   // in all the shards together
	Shard    int               `json:"shard"`
	Shards   int               `json:"shards"`
}

type storedAxis struct {
	Name         string   `json:"name"`
	Values       list     `json:"values"`
	Fingerprints []string `json:"fingerprints,omitempty"`
}

type storedCell struct {
	Index   int  `json:"cell"`
	At      list `json:"at"`
	Columns list `json:"columns,omitempty"`
	Values  list `json:"values"`
}

// A result is a finished cell: its value on each axis, and what came of it.
type result struct {
	at     []any
	names  []string
	values []any
}

func newHeader(p *Plan, cells int) header {
	h := header{Version: recordVersion, Settings: map[string]string{}, Columns: p.resultNames(), Cells: cells, Shard: max(1, p.Shard), Shards: max(1, p.Shards)}
	for name, value := range p.Settings {
		h.Settings[strings.ToValidUTF8(name, "?")] = strings.ToValidUTF8(value, "?")
	}
	var keys, measures []string
	for _, axis := range p.Axes {
		h.Axes, keys = append(h.Axes, storedAxis{axis.Name, axis.Values, axis.Fingerprints}), append(keys, axis.Name)
	}
	for _, m := range p.Measures {
		measures = append(measures, m.Name)
	}
	h.Settings["seed"], h.Settings["the keys of the grid"] = strconv.FormatInt(p.Seed, 10), "{"+strings.Join(keys, ", ")+"}"
	if measures != nil {
		h.Settings["measure"], h.Settings["trials"] = "{"+strings.Join(measures, ", ")+"}", strconv.FormatInt(p.Trials, 10)
		if p.Trials == AllBoards {
			h.Settings["trials"] = "all"
		}
	}
	return h
}

// differences names what keeps the results under old from being used under h. A
// wider grid is no difference.
func (h header) differences(old header) (found []string) {
	names := slices.Concat(slices.Collect(maps.Keys(old.Settings)), slices.Collect(maps.Keys(h.Settings)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		was, had := old.Settings[name]
		switch now, has := h.Settings[name]; {
		case !had:
			found = append(found, name+" is new")
		case !has:
			found = append(found, name+" is gone")
		case was != now && max(len(was), len(now)) >= 64: // a digest
			found = append(found, name+" has changed")
		case was != now:
			found = append(found, fmt.Sprintf("%s was %s and is now %s", name, was, now))
		}
	}
	if found != nil || len(old.Axes) != len(h.Axes) {
		return found
	}
	for k, axis := range old.Axes {
		now := h.Axes[k].fingerprints()
		for key, was := range axis.fingerprints() {
			if is, has := now[key]; !has {
				found = append(found, fmt.Sprintf("the grid no longer has %s = %s", axis.Name, was.label))
			} else if is != was {
				found = append(found, fmt.Sprintf("what %s = %s stands for has changed", axis.Name, was.label))
			}
		}
	}
	slices.Sort(found)
	return found
}

type labelled struct{ label, fingerprint string }

func (a storedAxis) fingerprints() map[string]labelled {
	all := map[string]labelled{}
	for k, v := range a.Values {
		entry := labelled{label: valueText(v)}
		if k < len(a.Fingerprints) {
			entry.fingerprint = a.Fingerprints[k]
		}
		all[keyOf(v)] = entry
	}
	return all
}

func summarise(differences []string) string {
	if len(differences) > 5 {
		differences = append(differences[:5:5], fmt.Sprintf("and %d more", len(differences)-5))
	}
	return strings.Join(differences, "; ")
}

// writeLine writes a header or a cell in one call, so that a crash can tear only
// the last line.
func writeLine(w io.Writer, v any) error {
	line, err := json.Marshal(v)
	if err == nil {
		_, err = w.Write(append(line, '\n'))
	}
	return err
}

func (h header) stored(index int, r *result) storedCell {
	c := storedCell{Index: index, At: r.at, Values: r.values}
	for k := 0; k < len(r.names) && h.Columns == nil; k++ {
		c.Columns = append(c.Columns, r.names[k])
	}
	return c
}

// readRecord returns a record's header and its cells by index. It drops a last
// line that was torn, but any other damage is an error.
func readRecord(path string) (h header, cells map[int]*result, err error) {
	f, err := os.Open(path)
	if err != nil {
		return h, nil, err
	}
	defer f.Close()
	r := bufio.NewReader(f)
	line, _ := r.ReadBytes('\n')
	var version struct {
		Number int `json:"cairn_sweep"`
	}
	if json.Unmarshal(line, &version) == nil && version.Number > recordVersion {
		return h, nil, fmt.Errorf("%s has format version %d, and this cairn reads up to %d; use a later release", path, version.Number, recordVersion)
	}
	if json.Unmarshal(line, &h) != nil || h.Version < 1 || h.Cells < 0 || h.Cells > maxCells || h.Shard < 1 || h.Shard > h.Shards {
		return h, nil, fmt.Errorf("%s is not a sweep's record: its first line is not the header of one", path)
	}
	cells = map[int]*result{}
	for number := 2; ; number++ {
		line, err := r.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return h, cells, nil
		} else if err != nil {
			return h, nil, err
		}
		index, cell, ok := h.parseCell(line)
		if ok {
			cells[index] = cell
		} else if _, err := r.Peek(1); err == nil {
			return h, nil, fmt.Errorf("line %d of %s is damaged; delete that line, and its cell will be run again", number, path)
		}
	}
}

func (h header) parseCell(line []byte) (index int, r *result, ok bool) {
	var c storedCell
	if json.Unmarshal(line, &c) != nil {
		return 0, nil, false
	}
	r = &result{c.At, h.Columns, c.Values}
	for _, column := range c.Columns {
		name, ok := column.(string)
		if !ok || h.Columns != nil {
			return 0, nil, false
		}
		r.names = append(r.names, name)
	}
	return c.Index, r, c.Index >= 0 && c.Index < h.Cells && len(r.at) == len(h.Axes) && len(r.names) == len(r.values)
}
