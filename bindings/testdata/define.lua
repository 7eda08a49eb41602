local expect = require "lib.expect"
local same, fails = expect.same, expect.fails

local function from_front(board, move, i, most, after)
  local sum = 0
  for x = 1, math.min(most, #board - i + 1) do
    sum = sum + board[i + x - 1]
    move(x, sum, after(x))
  end
end

local function ends(tie_wins)
  return games.define{
    tie_wins = tie_wins,
    start = function(board) return 1, #board end,
    moves = function(board, move, i, j)
      if i <= j then move("left", board[i], i + 1, j) end
      if i < j then move("right", board[j], i, j - 1) end
    end,
  }
end

local rewritten = {
  ends = ends(true),
  stone1 = ends(false),
  stone2 = games.define{
    start = function() return 1, 1 end,
    moves = function(board, move, i, m) from_front(board, move, i, 2 * m, function(x) return i + x, math.max(m, x) end) end,
  },
  stone3 = games.define{
    start = function() return 1 end,
    moves = function(board, move, i) from_front(board, move, i, 3, function(x) return i + x end) end,
  },
  nim = games.define{
    final = -1,
    start = function(board) return board end,
    moves = function(_, move, heaps)
      for k, heap in ipairs(heaps) do
        for x = 1, math.min(3, heap) do
          heaps[k] = heap - x
          move(#heaps == 1 and x or k .. ":" .. x, 0, heaps)
        end
        heaps[k] = heap
      end
    end,
  },
}

math.randomseed(1)
for name, game in pairs(rewritten) do
  for _ = 1, 60 do
    local board = name == "nim" and random_board(math.random(0, 3), 0, 5) or random_board(math.random(0, 10), -2, 3)
    same({predict(board, game)}, {predict(board, name)})
    same(solve(board, game), solve(board, name))
    same(best_line(board, game).moves, best_line(board, name).moves)
    same(moves(board, game), moves(board, name))
    local mine, built_in = match(board, "greedy", "exploit", game), match(board, "greedy", "exploit", name)
    same(mine.moves, built_in.moves)
    for k = 1, #mine do same(mine[k].loss, built_in[k].loss) end
  end
  assert(games.check(game, {n = {1, 2, 3}, max = 3}))
end

local t = diff_table({1, 5, 2}, rewritten.ends)
same({t[1][3], t:get(2, 3), t[3][1]}, {-2, 3})
same(review({3, 9, 1, 2}, "LRRL", rewritten.ends).diff, review({3, 9, 1, 2}, "LRRL").diff)
same(diff_table({1, 1}, rewritten.nim):get{0, 1}, 1)
local states = 0
for state, diff in pairs(diff_table({1, 1}, rewritten.nim)) do
  states = states + 1
  same(diff, state[1][1] == state[1][2] and -1 or 1)
end
same(states, 4)
same(sweep{n = 6, game = rewritten.stone2, trials = 50, measure = {"first", "diff"}}, sweep{n = 6, game = "stone2", trials = 50, measure = {"first", "diff"}})

-- A state of every kind comes back as it went in, and an extra turn keeps the sign.
local odd = games.define{
  prepare = function(board) return {size = #board} end,
  start = function(board) return board.size, "more than eight\0", true, 0.5, {-1, {"x"}} end,
  moves = function(_, move, n, ...) if n > 0 then move.again("go", 2, n - 1, ...) end end,
  final = function(board, n) return board.size + n end,
}
same(position({0, 0}, odd):play("go").state, {1, "more than eight\0", true, 0.5, {-1, {"x"}}})
same(solve({0, 0, 0}, odd), {outcome = "first", diff = 9, first = 6, second = 0})

local function game(moves, max_states)
  return games.define{start = function() return 0 end, moves = moves, max_states = max_states}
end
fails("cycle of 3 moves, so it need not end: state (0) -> state (1) -> state (2) -> state (0)", solve, {}, game(function(_, move, n) move(1, 0, (n + 1) % 3) end))
fails('two moves have the label "a" at state (0)', solve, {}, game(function(_, move, n) if n == 0 then move("a", 0, 1) move("a", 0, 2) end end))
fails('at state (0): the gain of move "a" must be a whole number, got 0.5', solve, {}, game(function(_, move) move("a", 0.5, 1) end))
fails("limit of 1,000; keep in the state only", solve, {}, game(function(_, move, n) move(1, 0, n + 1) end, 1000))
fails("value 2 of the state", solve, {}, game(function(_, move) move(1, 0, 1, print) end))
fails("beyond the limit of 2^53 - 1", predict, {}, game(function(_, move, n) if n < 3 then move.again(1, 2^52, n + 1) end end))

-- A failed search leaves the position usable.
local broken = true
local p = position({}, game(function(_, move, n)
  if n == 2 and broken then error("not yet") end
  if n < 3 then move(1, 1, n + 1) end
end))
fails("not yet", predict, p)
broken = false
same({predict(p)}, {true, 1})

-- Rules may solve other boards, also from inside a coroutine.
local nested = game(function(_, move, n)
  if n < 2 then move(1, coroutine.wrap(function() return solve({1, 5, 2}, rewritten.ends).second end)(), n + 1) end
end)
same(coroutine.wrap(solve)({}, nested).first, 5)

local m = 1
local forgetful = games.define{
  start = function() return 1 end,
  moves = function(board, move, i) from_front(board, move, i, 2 * m, function(x) m = math.max(m, x) return i + x end) end,
}
expect.has(fails("not in the state", games.check, forgetful), "first had the moves")
fails("no board had a legal move", games.check, game(function() return {{"go", 1, 1}} end))
fails("cycle", games.check, game(function(_, move, n) move(1, 0, 1 - n) end))

same({games.nim{take = {4, 3, 1}}.name, tostring(games.stone2{factor = 3})}, {"nim{take={1,3,4}}", "stone2{factor=3}"})
assert(games.stone3{take = {1, 2, 3}} == games.stone3())
local g = grundy(games.nim{take = {2, 4, 7}})
same({g.period, g.preperiod, g[0], g[7], g[8 + 3e14]}, {3, 8, 0, 3, 1})
g = grundy(games.nim{take = "any"})
same({g.period, g.preperiod, g[99]}, {nil, nil, 99})
