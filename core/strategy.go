package core

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cairn/internal/spell"
)

// A Strategy is a way of choosing moves. The zero value plays optimally.
type Strategy struct {
	kind   strategyKind
	choose func(*Position) (Move, error)
}

type strategyKind int8

// The named kinds are in the order of StrategyNames.
const (
	optimal strategyKind = iota
	greedy
	atRandom
	parity
	exploit
	function
)

// StrategyNames returns the names of the built-in strategies.
func StrategyNames() []string { return []string{"optimal", "greedy", "random", "parity", "exploit"} }

// ParseStrategy returns the built-in strategy with the given name.
func ParseStrategy(name string) (Strategy, error) {
	k := slices.Index(StrategyNames(), name)
	if k < 0 {
		return Strategy{}, spell.Unknown("strategy", name, StrategyNames())
	}
	return Strategy{kind: strategyKind(k)}, nil
}

// StrategyFunc returns the strategy that asks choose for each move.
func StrategyFunc(choose func(*Position) (Move, error)) Strategy { return Strategy{function, choose} }

// Name returns the name of a built-in strategy, or "function".
func (s Strategy) Name() string { return append(StrategyNames(), "function")[s.kind] }

// Players are the two sides of a match. The zero value is best play by both.
type Players struct {
	First, Second Strategy
	// Random returns a uniform number from 0 to n-1. Only the "random" strategy
	// needs it.
	Random func(n int64) int64
}

// Check reports whether these strategies can meet in a game.
func (p Players) Check(game *Game) error {
	game = orEnds(game)
	for _, pair := range [2][2]Strategy{{p.First, p.Second}, {p.Second, p.First}} {
		switch own, other := pair[0].kind, pair[1].kind; {
		case own == parity && game.family != "ends" && game.family != "stone1":
			return fmt.Errorf(`the strategy "parity" is for ends and stone1 only, not %q`, game.name)
		case own == exploit && (other == exploit || other == atRandom):
			return fmt.Errorf(`"exploit" needs an opponent whose moves depend on the state alone, which %q is not`, pair[1].Name())
		}
	}
	return nil
}

// A contest chooses the moves of both players. The zero value plays optimally.
type contest struct {
	sides   [2]Strategy
	random  func(n int64) int64
	exploit *exploiter // kept for its storage when neither side exploits
}

func (c *contest) begin(start *Position, players Players) error {
	if err := players.Check(start.arena.game); err != nil {
		return err
	}
	c.sides, c.random = [2]Strategy{players.First, players.Second}, players.Random
	for side := First; side <= Second; side++ {
		switch own, other := c.sides[side].kind, c.sides[side^1].kind; {
		case own == atRandom && c.random == nil:
			return errors.New(`the strategy "random" needs Players.Random`)
		case own == exploit && other == optimal:
			c.sides[side] = Strategy{}
		case own == exploit:
			if c.exploit == nil {
				c.exploit = newExploiter(c, start.arena)
			}
			c.exploit.begin(start, side)
		}
	}
	return nil
}

// choose returns the mover's choice among the n moves of p, n being at least 1
// and just counted.
func (c *contest) choose(ctx context.Context, p *Position, n int64) (move, error) {
	r := p.arena.rules
	switch strategy := c.sides[p.player]; strategy.kind {
	case optimal:
		return p.arena.best(ctx, p.state)
	case atRandom:
		return r.nth(p.state, c.random(n)), nil
	case exploit:
		return c.exploit.best(ctx, p)
	case function:
		m, err := strategy.choose(p.copy())
		if err != nil {
			return move{}, err
		}
		found, err := p.arena.resolve(p.state, m)
		if err != nil {
			return move{}, fmt.Errorf("the %s player's strategy: %w", p.player, err)
		}
		return found, nil
	case parity:
		if (p.state[1]-p.state[0])%2 == 1 {
			return p.arena.richerPlaces(p.state), nil
		}
	}
	return p.arena.greediest(p.state, n), nil
}

// greediest returns the first of a state's n moves that has the largest gain.
func (a *arena) greediest(s []int64, n int64) move {
	r := a.rules
	if g, ok := r.(grabber); ok {
		if m, found := g.greediest(s); found {
			return m
		}
	}
	best := r.nth(s, 0)
	for k, most := int64(1), r.gain(s, best); k < n; k++ {
		if m := r.nth(s, k); r.gain(s, m) > most {
			best, most = m, r.gain(s, m)
		}
	}
	return best
}

// richerPlaces returns the end that belongs to the richer of the odd and even
// places, in an ends state with an even number of piles; on a tie the left one.
func (a *arena) richerPlaces(s []int64) move {
	if len(a.parity) == 0 {
		a.parity = append(a.parity, 0)
		for k, pile := range a.board {
			a.parity = append(a.parity, pile-a.parity[k])
		}
	}
	// parity[j] counts pile j plus, the one before minus, and so on.
	if a.parity[s[1]]-a.parity[s[0]-1] > 0 {
		return move{n: rightSide}
	}
	return move{n: leftSide}
}
