-- Why does the first player never lose an even board?
--
-- Colour the piles alternately. The two ends differ in colour, and whichever the
-- first player takes, the second finds the other colour at both ends. So the first
-- player can have all of the richer colour: the strategy "parity".

-- Check every board of 2, 4 and 6 piles from -2 to 3.
local every = sweep{
  over = {n = {2, 4, 6}}, min = -2, max = 3, trials = "all",
  first_plays = "parity", measure = {"second_wins"},
}
print(columns(every, {"n", "trials", "second_wins"}))

-- Never losing is not the same as playing best.
local board = counterexample{n = {2, 4, 6}, max = 3, claim = function(b)
  return match(b, "parity", "optimal").diff == solve(b).diff
end}
print(("on %s parity makes %d, and best play %d"):format(
  table.concat(board, " "), match(board, "parity", "optimal").diff, solve(board).diff))

-- And on an odd board the argument serves the second player, after one move.
print(columns(sweep{over = {n = {5, 21, 101}}, measure = {"second_wins"}}, {"n", "second_wins"}))
