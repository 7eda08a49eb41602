-- Three classic mistakes in these games, and what shows each of them.

local function break_it(name, solution, game, options)
  options.claim = function(board) return solution(board) == solve(board, game).diff end
  local board = counterexample(options)
  print(("%s: on {%s} it gives %d, not %d"):format(name, table.concat(board, ", "), solution(board), solve(board, game).diff))
end

-- 1. A turn flag with two recurrences. They must be mirror images, and here the
-- second player subtracts but still maximises. One recurrence for "the mover's
-- diff" needs no flag, and leaves nothing to keep in step.
break_it("a turn flag", function(board)
  local function diff(i, j, first)
    if i > j then return 0 end
    if first then return math.max(board[i] + diff(i + 1, j, false), board[j] + diff(i, j - 1, false)) end
    return math.max(diff(i + 1, j, true) - board[i], diff(i, j - 1, true) - board[j])
  end
  return diff(1, #board, true)
end, "ends", {n = range(1, 6), max = 4})

-- 2. A changing rule left out of the state. In Stone Game II the moves depend on M,
-- so two visits to the same pile are not the same position.
local m
local forgetful = games.define{
  start = function(board) m = 1; return 1 end,
  moves = function(board, move, i)
    local sum = 0
    for x = 1, math.min(2 * m, #board - i + 1) do
      sum, m = sum + board[i + x - 1], math.max(m, x)
      move(x, sum, i + x)
    end
  end,
}
local ok, why = pcall(games.check, forgetful, {boards = {{1, 1, 1, 1, 1}}})
assert(not ok)
print("M outside the state: " .. why:match("on the board.*"))

-- 3. A best that starts at 0. It lets the mover pass, which pays whenever every
-- real move has a negative diff.
break_it("a best of 0", function(board)
  local diff = {[#board + 1] = 0}
  for i = #board, 1, -1 do
    local best, sum = 0, 0
    for k = i, math.min(i + 2, #board) do
      sum = sum + board[k]
      best = math.max(best, sum - diff[k + 1])
    end
    diff[i] = best
  end
  return diff[1]
end, "stone3", {n = range(1, 6), max = 4})
