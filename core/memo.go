package core

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math"
)

// memo numbers the states it meets and keeps a value for each. A state costs
// about 30 bytes, and none of it is memory that the collector has to scan.
type memo struct {
	slots   []uint64 // open addressing: the hash's high half, then 1 + the state's number
	entries []entry
	keys    []byte // the states as varints, end to end
	seed    maphash.Seed
}

type entry struct {
	value int64
	end   int // where the key ends; it starts where the one before ends
}

// Values that mark a state as not solved yet.
const (
	unseen = math.MinInt64 + iota
	onPath
)

const firstSlots = 64

func (m *memo) reset() {
	if len(m.slots) > 16*max(len(m.entries), firstSlots) {
		m.slots = nil
	}
	clear(m.slots)
	m.entries, m.keys = m.entries[:0], m.keys[:0]
}

func (m *memo) key(id int) []byte {
	start := 0
	if id > 0 {
		start = m.entries[id-1].end
	}
	return m.keys[start:m.entries[id].end]
}

// state appends the state with the given number to dst.
func (m *memo) state(id int, dst []int64) []int64 {
	for key := m.key(id); len(key) > 0; {
		v, n := binary.Varint(key)
		dst, key = append(dst, v), key[n:]
	}
	return dst
}

// number returns the state's number. A new state is added if add is true, and
// is -1 otherwise.
func (m *memo) number(s []int64, add bool) int {
	if 4*len(m.entries) >= 3*len(m.slots) {
		m.grow()
	}
	start := len(m.keys)
	keys := m.keys
	for _, v := range s {
		keys = binary.AppendVarint(keys, v)
	}
	m.keys = keys[:start]
	key := keys[start:]
	tag, mask := maphash.Bytes(m.seed, key)>>32, uint64(len(m.slots)-1)
	at := tag & mask
	for ; m.slots[at] != 0; at = (at + 1) & mask {
		if slot := m.slots[at]; slot>>32 == tag && bytes.Equal(m.key(int(uint32(slot))-1), key) {
			return int(uint32(slot)) - 1
		}
	}
	if !add {
		return -1
	}
	m.keys, m.entries = keys, append(m.entries, entry{unseen, len(keys)})
	m.slots[at] = tag<<32 | uint64(len(m.entries))
	return len(m.entries) - 1
}

func (m *memo) grow() {
	old := m.slots
	if old == nil {
		m.seed = maphash.MakeSeed()
	}
	m.slots = make([]uint64, max(firstSlots, 2*len(old)))
	mask := uint64(len(m.slots) - 1)
	for _, slot := range old {
		if slot != 0 {
			at := slot >> 32 & mask
			for m.slots[at] != 0 {
				at = (at + 1) & mask
			}
			m.slots[at] = slot
		}
	}
}

func (m *memo) bytes() int64 {
	return int64(8*len(m.slots) + 16*cap(m.entries) + cap(m.keys))
}
