package core

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cairn/internal/words"
)

// Take is how many piles or stones one move may take. The zero value is 1 to 3.
type Take struct {
	most int64
	list []int64 // sorted; nil when every count from 1 to most is allowed
	set  bool
}

// TakeUpTo allows every count from 1 to k.
func TakeUpTo(k int64) Take { return Take{most: k, set: true} }

// TakeAny allows every count.
func TakeAny() Take { return TakeUpTo(MaxValue) }

// TakeOneOf allows just the given counts.
func TakeOneOf(counts ...int64) Take {
	return Take{list: append([]int64{}, counts...), set: true}
}

// canonical checks t and gives equal sets one form.
func (t Take) canonical() (Take, error) {
	if !t.set {
		return TakeUpTo(3), nil
	}
	least := t.most
	if t.list != nil {
		if len(t.list) == 0 {
			return t, errors.New("take is an empty list; allow at least one count")
		}
		t.list = slices.Compact(slices.Sorted(slices.Values(t.list)))
		least, t.most = t.list[0], t.list[len(t.list)-1]
	}
	if least < 1 {
		return t, fmt.Errorf("take must be at least 1, got %d", least)
	}
	if t.most > MaxValue {
		return t, fmt.Errorf("take must be at most %s, got %d", maxValueText, t.most)
	}
	if int64(len(t.list)) == t.most {
		t.list = nil
	}
	return t, nil
}

// text is the value of take in a canonical name.
func (t Take) text() string {
	if t.list != nil {
		return "{" + words.Join(t.list, ",") + "}"
	}
	if t.most == MaxValue {
		return `"any"`
	}
	return strconv.FormatInt(t.most, 10)
}

func parseTake(text string) (Take, error) {
	if text == "" {
		return Take{}, nil
	}
	if strings.Trim(text, `"'`) == "any" {
		return TakeAny(), nil
	}
	if !strings.HasPrefix(text, "{") {
		k, err := parsePositive("take", text)
		return TakeUpTo(k), err
	}
	var counts []int64
	for part := range strings.SplitSeq(strings.Trim(text, "{}, "), ",") {
		count, err := parsePositive("take", part)
		if err != nil {
			return Take{}, err
		}
		counts = append(counts, count)
	}
	return TakeOneOf(counts...), nil
}

// within returns the number of allowed counts that are at most left.
func (t *Take) within(left int64) int64 {
	if t.list == nil {
		return min(t.most, left)
	}
	n, _ := slices.BinarySearch(t.list, left+1)
	return int64(n)
}

// nth returns the allowed count with index k, from 0.
func (t *Take) nth(k int64) int64 {
	if t.list == nil {
		return k + 1
	}
	return t.list[k]
}

// allows reports whether count may be taken when left are there.
func (t *Take) allows(count, left int64) bool {
	return count >= 1 && count <= left && t.within(count) > t.within(count-1)
}
