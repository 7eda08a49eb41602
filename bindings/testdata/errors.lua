local fails = require("lib.expect").fails

fails("predict: board[2] must be a whole number, got 2.5", predict, {1, 2.5})
fails("board[1] must be a whole number, got nan", solve, {0 / 0})
fails("got 1.0000000000000002", solve, {1 + 2^-52})
fails('board[2] must be a whole number, got the text "5"', best_line, {1, "5"})
fails("board has a hole: item 2 is nil", predict, {1, nil, 2})
fails('has the key "n"', predict, {1, n = 2})
fails("has the key 0", predict, {[0] = 1, 2})
fails("2^53 - 1", predict, {2^53})
fails("add up to 9007199254740992", predict, {2^52, -2^52})
fails("predict: board is missing", predict)
fails("a board goes in braces", predict, 1, 5, 2)
fails("got 3 arguments", predict, {1}, "ends", "more")
fails("5O", predict, "1 5O")
fails('unknown game "stoen2" (did you mean "stone2"?)', predict, {1}, "stoen2")
fails("game must be", predict, {1}, games.nim)
fails('random_board: unknown option "sed" (did you mean "seed"?)', random_board, {n = 3, sed = 1})
fails("min (5) is above max (4)", random_board, 3, 5, 4)
fails("n must be a whole number", random_board, 2.9)
fails("options go by name", random_board, {5})
fails('unknown total "od"', random_board, {n = 3, total = "od"})
fails("limit of 10,000,000", random_board, 1e7 + 1)
fails("limit of 10,000,000", range, 1, 1e9)
fails("step must not be 0", range, 1, 2, 0)
fails("limit of 20,000", predict, range(0, 20000), "stone2")
fails("limit of 200,000,000", diff_table, range(1, 20000))
fails("limit of 10,000,000", best_line, 1e9, "nim")
fails("limit of 10,000,000", moves, 1e9, games.nim{take = "any"})
fails("cannot be negative", predict, -1, "nim")
fails("take must be", games.nim, {take = 0})
fails("take is an empty list", games.stone3, {take = {}})
fails("only Nim", grundy, "ends")
fails("misère", grundy, games.nim{misere = true})

local p = position{1, 5, 2}
fails('illegal move "up" at {1, 5, 2}; the legal moves are "left", "right"', p.play, p, "up")
fails("the game is over", p.play, position{}, "left")
fails("self must be a position", p.play, "left")
fails('belongs to the game "ends"', predict, p, "nim")
fails("a position cannot be changed", function() p.first = 1 end)
fails('(did you mean "player"?)', function() return p.palyer end)
local t = diff_table{1, 2}
fails("is not a state (i, j)", t.get, t, 1, 3)
fails("must be a whole number", t.get, t, "a", 1)

arg = {"trails=5"}
fails('(did you mean "trials"?)', params, {trials = 1})
arg = {"trials=many"}
fails('trials: want a number, got "many"', params, {trials = 1})

-- No argument, however wrong, gets as far as a fault in Go.
local values = {
  n = 16, nil, true, -1, 0.5, 3, "x", "", {}, {1, 2}, {{}}, {a = {}}, print, p, t, best_line{1}, io.stdout,
}
local all = {p.play, p.legal, t.get, games.check, games.define, games.nim, games.stone2, games.stone3}
for name, f in pairs(require "cairn") do
  if type(f) == "function" and name ~= "help" and name ~= "show" then all[#all + 1] = f end
end
for _, f in ipairs(all) do
  for a = 1, values.n do
    for b = 1, values.n do
      local ok, why = pcall(f, values[a], values[b])
      assert(ok or not why:find("internal error") and not why:find("runtime error"), why)
    end
  end
end
