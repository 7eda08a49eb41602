package boardfile

import "strings"

// A column is the one that holds the piles in a table of several.
type column struct {
	delimiter byte
	index     int
	count     int // of the table's columns
}

// findColumn returns the column that a header such as "index,pile" names as
// the piles, or nil when it does not single one out.
func findColumn(header string) *column {
	i := strings.IndexAny(header, ",;\t|")
	if i < 0 {
		return nil
	}
	c := column{delimiter: header[i], index: -1}
	names := 0
	for k, cell := range split(header, span{0, len(header)}, c.delimiter) {
		c.count++
		name := strings.Trim(header[cell.from:cell.to], ` "`)
		if name != "" || k == 0 {
			names++
		}
		if namesAmount(name) {
			return nil
		}
		if namesBoard(name) {
			if c.index >= 0 || !namesPiles(name) {
				return nil
			}
			c.index = k
		}
	}
	if c.index < 0 || names < 2 {
		return nil
	}
	return &c
}

// split cuts a line at each delimiter outside double quotes.
func split(text string, line span, delimiter byte) []span {
	var cells []span
	from, inQuotes := line.from, false
	for i := line.from; i < line.to; i++ {
		if text[i] == '"' {
			inQuotes = !inQuotes
		} else if text[i] == delimiter && !inQuotes {
			cells = append(cells, span{from, i})
			from = i + 1
		}
	}
	return append(cells, span{from, line.to})
}

// tableRow reads the piles' column of one line.
func (s *scanner) tableRow(line span) error {
	if err := s.refuseSummary(line); err != nil {
		return err
	}
	cells := split(s.text, line, s.column.delimiter)
	for _, extra := range cells[min(len(cells), s.column.count):] {
		if strings.Trim(s.str(extra), ` "`) != "" {
			return s.errorAt(extra.from, "more cells than the header on line %d has names", s.lineOf(s.heading.from))
		}
	}
	if len(cells) <= s.column.index {
		return s.errEmpty(line.to)
	}
	cell, start := cells[s.column.index], len(s.values)
	if _, err := s.cells(s.text[:cell.to], cell.from); err != nil {
		return err
	}
	if len(s.values) == start {
		return s.errEmpty(cell.from)
	}
	s.endRow(cell.from, false)
	return nil
}

// headsColumn reports whether the heading is a column's name, under which a
// first number is a pile like the rest and not a count.
func (s *scanner) headsColumn() bool {
	if s.column != nil {
		return true
	}
	heading := s.str(s.heading)
	names := strings.FieldsFunc(heading, func(r rune) bool {
		return isSpace(r) || r == '"' || punctuation(r) == separator
	})
	if len(names) == 0 || section(heading) != "" {
		return false
	}
	return len(names) == 1 && (len(s.rows) > 0 || namesBoard(names[0])) || namesPiles(names[0]) && len(s.rows) > 0
}
