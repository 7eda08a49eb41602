-- The script that wrote v1.csv.sweep. Neither may ever change.
local weights, opening = {0.5, k = {"x", true}}, position{1, 5, 2}:play "left"
function double(x) return 2 * x end
local function weigh(x) return math.floor(double(x)) * weights[1] + opening.first end
local takes = games.define{
  name = "takes",
  start = function() return 1 end,
  moves = function(board, move, i) if board[i] then move("take", board[i], i + 1) end end,
}
save(sweep{
  over = {game = {takes}, first_plays = {function() return "take" end}}, n = 3, trials = 20,
  measure = {"diff", weight = function(board, p)
    if p.trial == 1 then print "ran" end
    return weigh(board[1]) + #weights.k + math.random()
  end},
  out = "v1.csv", resume = true,
}, "-")
