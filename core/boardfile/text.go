package boardfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// readText returns all of r as UTF-8 with "\n" for every line ending.
func readText(ctx context.Context, r io.Reader) (string, error) {
	size := knownSize(r)
	if size > maxBytes {
		return "", fmt.Errorf("%d bytes are over the limit of 1 GiB; split the file", size)
	}
	var raw strings.Builder
	chunk := 1 << 16
	if size > 0 {
		raw.Grow(int(size))
		chunk = min(chunk, int(size))
	}
	for buf := make([]byte, chunk); ; {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		n, err := r.Read(buf)
		if raw.Len()+n > maxBytes {
			return "", errTooLong()
		}
		raw.Write(buf[:n])
		if err == io.EOF {
			return decode(raw.String())
		}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			return "", pathErr.Err
		}
		if err != nil {
			return "", err
		}
	}
}

func errTooLong() error {
	return errors.New("the text is over the limit of 1 GiB; split the file")
}

// knownSize returns the length of r, or 0 when only reading can tell.
func knownSize(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Len() int }:
		return int64(r.Len())
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

func decode(text string) (string, error) {
	switch {
	case strings.HasPrefix(text, "PK\x03\x04"), strings.HasPrefix(text, "\xd0\xcf\x11\xe0"):
		return "", errors.New("this is a workbook or an archive, not text; save it as CSV")
	case strings.HasPrefix(text, "\x1f\x8b"):
		return "", errors.New("this is compressed, not text; unpack it first")
	}
	if enc := encodingOf(text); enc != nil {
		var err error
		if text, err = enc.NewDecoder().String(text); err != nil {
			return "", err
		}
	}
	if strings.IndexByte(text, 0) >= 0 {
		return "", errors.New("this is binary data, not text")
	}
	if len(text) > maxBytes {
		return "", errTooLong()
	}
	text = strings.TrimPrefix(text, "\ufeff")
	text = strings.TrimSuffix(text, "\x1a") // DOS's end-of-file mark
	for _, ending := range [...]string{"\r\n", "\r", "\u0085", "\u2028", "\u2029"} {
		if strings.Contains(text, ending) {
			text = strings.ReplaceAll(text, ending, "\n")
		}
	}
	return text, nil
}

// encodingOf returns nil for UTF-8. UTF-16 without a byte-order mark shows in
// the zero half of its first character.
func encodingOf(text string) encoding.Encoding {
	pairs := len(text) >= 2 && len(text)%2 == 0
	switch {
	case strings.HasPrefix(text, "\xff\xfe\x00\x00"), strings.HasPrefix(text, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case strings.HasPrefix(text, "\xff\xfe"), pairs && text[0] != 0 && text[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case strings.HasPrefix(text, "\xfe\xff"), pairs && text[0] == 0 && text[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case !utf8.ValidString(text) && !strings.HasPrefix(text, "\ufeff"):
		return charmap.Windows1252
	}
	return nil
}
