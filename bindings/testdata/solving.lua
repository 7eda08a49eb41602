local expect = require "lib.expect"
local same, has = expect.same, expect.has

same({predict{1, 5, 2}}, {false, -2})
same({predict "[1,5,2]"}, {false, -2})
same({predict({5, 10, 3, 2, 4}, "stone1")}, {false, 0})
same({predict{}}, {true, 0})
same({predict(4, "nim")}, {false, -1})
same({predict(2^53 - 1, "nim")}, {true, 1})
same(solve({2, 7, 9, 4, 4}, "stone2"), {outcome = "second", diff = -6, first = 10, second = 16})
assert(require("cairn").predict == predict and require("cairn").games == games)

local line = best_line{3, 9, 1, 2}
same({#line, line.outcome, line.diff, line.first, line.second}, {4, "first", 7, 11, 4})
same(line.moves, {"right", "left", "left", "left"})
same(line[2], {player = "second", move = "left", gain = 3, first = 2, second = 3, loss = 0})
assert(line[0] == nil and line[5] == nil and line.position.over)
local gains = {}
for k, step in ipairs(line) do gains[k] = step.gain end
for k, step in pairs(line) do assert(gains[k] == step.gain) end
same(gains, {2, 3, 9, 1})
same(tostring(line), [[
 #  player  move   gain  first  second
 1  first   right     2      2       0
 2  second  left      3      2       3
 3  first   left      9     11       3
 4  second  left      1     11       4
first wins 11 to 4]])
assert(select(2, tostring(best_line(random_board(5000))):gsub("\n", "")) < 40)
same(best_line({3, 4}, "nim{take=any}").moves, {"2:1", "1:1", "2:1", "1:1", "2:1", "1:1", "2:1"})

local t = diff_table{1, 5, 2}
same({#t, t[1][3], t[2][3], t[2][2], t:get(1, 2), t:get(2, 1)}, {3, -2, 3, 5, 4, 0})
assert(t[2][1] == nil and t[4] == nil)
local cells = {}
for i, row in pairs(t) do for j, diff in pairs(row) do cells[#cells + 1] = i .. j .. ":" .. diff end end
same(table.concat(cells, " "), "11:1 12:4 13:-2 22:5 23:3 33:2")
same({diff_table({2, 7, 9, 4, 4}, "stone2")[1][1], diff_table({2, 7, 9, 4, 4}, "stone2")[2][2]}, {-6, 24})
same(diff_table({1, 2, 3, 7}, "stone3")[2], 12)
local nim = diff_table(5, "nim")
same({nim[0], nim[1], nim[4], #nim, diff_table({2, 3}, "nim")[2][2]}, {-1, 1, -1, 5, -1})
assert(#tostring(diff_table(random_board(500))) < 5000)

same(moves{3, 9, 1, 2}, {{move = "left", gain = 3, diff = -5, loss = 12}, {move = "right", gain = 2, diff = 7, loss = 0}})
same(#moves{}, 0)

local start = position{1, 5, 2}
local p = start:play "left"
same({predict(p)}, {true, 3})
same(solve(p), {outcome = "second", diff = -2, first = 3, second = 5})
same({p.board, p.state, p.player, p.first, p.second, p.over, p.left, p.right}, {{5, 2}, {2, 3}, "second", 1, 0, false, 5, 2})
same(start.board, {1, 5, 2})
same({best_line(p).moves, best_line(p).first}, {{"left", "left"}, 3})
same(position{7}:legal(), {"left"})
assert(position{7}:play("right").over)
same(position({1, 2, 3, 4}, "stone2"):play(2).m, 2)
same(position({5, 6}, "nim"):play("2:3").board, {5, 3})
local mine = {1, 5, 2}
p = position(mine)
mine[1] = 100
same(p.left, 1)

same(random_board(8, 1, 100, 1), {86, 58, 7, 30, 71, 90, 59, 3})
same(random_board{n = 8, seed = 1}, random_board(8, nil, nil, 1))
same(random_board{n = 5, min = -9, max = 9, distinct = true, total = "odd", seed = 42, trial = 7}, {6, 9, 4, -3, 1})
math.randomseed(5)
local first, second = random_board(9), random_board(9)
math.randomseed(5)
same(random_board(9), first)
assert(table.concat(first) ~= table.concat(second))

same(range(1, 9, 4), {1, 5, 9})
same(range(3, 1), {})
same(range(3, 1, -1), {3, 2, 1})
assert(range(0, 0.3, 0.1)[4] == 0.3 and range(-0.3, 1, 0.1)[4] == 0)

arg = {"n=1:5:2,9", "k=1e3", "game=a,nim{take={1,3}}", "out=5", "quick=true", "one=4"}
same(params{n = {1}, k = 1, game = {""}, out = "", quick = false, one = {1, 2}, kept = 7},
  {n = {1, 3, 5, 9}, k = 1000, game = {"a", "nim{take={1,3}}"}, out = "5", quick = true, one = {4}, kept = 7})
has(solve{1}, 'outcome = "first"')
