local expect = require "lib.expect"
local same, fails = expect.same, expect.fails

local line = match({3, 9, 1, 2}, "greedy", "optimal")
same({line.moves, line.diff, line[1].loss, line[2].loss}, {{"left", "left", "right", "left"}, -5, 12, 0})
same(match({3, 2, 10, 4}, "exploit", "greedy").diff, 7)
same(match({1, 9, 2, 3}, "parity", "optimal").moves[1], "right")
same(match({2, 9, 1}, "parity", "optimal").moves[1], "left")
same(match({1, 5, 2, 4}, function(p) return best_line(p).moves[1] end).diff, solve{1, 5, 2, 4}.diff)
same(match(position{1, 5, 2}:play "left", "greedy", "greedy").first, 3)
same(#match(1e15, "random", "random", games.nim{take = "any"}) < 200, true)

math.randomseed(3)
local played = match(range(1, 30), "random", "random").moves
math.randomseed(3)
same(match(range(1, 30), "random", "random").moves, played)

local long = random_board(2e5, 1, 100, 1)
line = match(long, "greedy", "greedy")
local lost = 0
for k = 1, 3 do
  local p = review(long, {unpack(line.moves, 1, k - 1)}).position
  for _, m in ipairs(moves(p)) do
    if m.move == line[k].move then same(line[k].loss, m.loss); lost = lost + 1 end
  end
end
same(lost, 3)

fails('illegal move 3 at {1, 2, 3} with M = 1; the legal moves are 1, 2', match, {1, 2, 3}, function() return 3 end, nil, "stone2")
fails("got nil; the legal moves are left, right", match, {1, 2}, function() end)
fails('(did you mean "greedy"?)', match, {1}, "gready")
fails("ends and stone1 only", match, {1}, "parity", nil, "nim")
fails("depend on the state alone", match, {1}, "exploit", "random")
fails("it chose both", match, range(1, 40), "exploit", function(p) return p:legal()[math.random(#p:legal())] end)
local token = {}
assert(select(2, pcall(match, {1}, function() error(token) end)) == token)

same(review({3, 9, 1, 2}, "LRRL").moves, {"left", "right", "right", "left"})
same(review({3, 9, 1, 2}, "left, right").moves, {"left", "right"})
same(review({1, 2, 3, 7}, "3 1", "stone3").diff, -1)
same(review({2, 2}, "1:2 2:1 2:1", "nim").outcome, "first")
same(review({3, 9, 1, 2}, {"left"})[1].loss, 12)
fails("move 3: illegal move", review, {1, 2}, "LRR")
