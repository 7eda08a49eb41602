-- Is it best to take the larger end?
--
-- No: a move also decides what the other player may take next.

local function greedy_is_best(board)
  return match(board, "greedy", "optimal").diff == solve(board).diff
end

-- With distinct piles no tie can be blamed.
local board, report = counterexample{claim = greedy_is_best, min = 1, max = 9, distinct = true}
print("the smallest board that greedy misplays: " .. table.concat(board, " "))
assert(report.minimal)

print(match(board, "greedy", "optimal"))
print(best_line(board))

-- On random boards it is the rule and not the exception.
print(columns(sweep{
  over = {n = {4, 8, 16, 32}}, trials = 2000,
  measure = {misplayed = function(b) return not greedy_is_best(b) end},
}, {"n", "misplayed"}))
