-- How often does the first player win, by board size?
--
--   cairn --run first_mover n=1:41 trials=1e6 plot=wins.png
--
-- A win here is an outright one: ties are counted apart. out= stores the
-- results, and with resume=true continues them; plot= is a .png or .svg file.

local p = params{
  n = range(1, 41), trials = 100000, game = "ends", min = 1, max = 100,
  out = "", resume = false, plot = "",
}

local results = sweep{
  over = {n = p.n},
  game = p.game, min = p.min, max = p.max, trials = p.trials,
  measure = {"first_wins", "tie"},
  out = p.out ~= "" and p.out or nil, resume = p.resume,
}

-- Odd and even boards behave so differently that each gets its own line.
local summary, points = {}, {}
for k, r in ipairs(results) do
  summary[k] = {n = r.n, first_wins = r.first_wins, first_wins_lo = r.first_wins_lo, first_wins_hi = r.first_wins_hi, tie = r.tie}
  points[k] = r
  r.piles = r.n % 2 == 0 and "even" or "odd"
end
print(setmetatable(summary, {__tostring = getmetatable(results).__tostring}))
