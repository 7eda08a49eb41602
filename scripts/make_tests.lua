-- Writes numbered .in and .out files for a problem setter.
--
--   cairn --seed 7 --run make_tests dir=tests count=30 n=1000 max=1e6
--
-- Each .in file holds n and then the piles, or with input=json a list. Each .out
-- file holds the answer: diff, predict, first or outcome. The tests are edge
-- cases, boards that defeat greedy and parity guesses, and random boards, of 1 to
-- n piles. For Stone Game's own constraints add even=true total=odd.
-- out= stores the list of tests, and plot= draws their sizes.

local p = params{
  dir = "tests", count = 20, game = "ends", n = 100, min = 1, max = 100, even = false, total = "",
  input = "counted", answer = "diff", out = "", plot = "",
}

local answers = {
  diff = function(r) return r.diff end,
  first = function(r) return r.first end,
  outcome = function(r) return r.outcome end,
  predict = function(r) return r.diff > 0 or r.diff == 0 and p.game == "ends" end,
}
local answer = answers[p.answer] or error("answer must be diff, predict, first or outcome, got " .. p.answer, 0)
if p.input ~= "counted" and p.input ~= "json" then error("input must be counted or json, got " .. p.input, 0) end
local step, total = p.even and 2 or 1, p.total ~= "" and p.total or nil
p.n = p.n - p.n % step
if p.n < 1 or p.count < 1 then error("n and count must be at least 1, and with even=true n at least 2", 0) end

local digits = #tostring(math.max(10, p.count))
local function path(k, width) return ("%s/%0" .. width .. "d"):format(p.dir, k) end

-- Tests of an earlier run that this one would not replace may have other answers.
for width = 2, 7 do
  local stale = path(width == digits and p.count + 1 or 1, width) .. ".in"
  local file = io.open(stale)
  if file then
    file:close()
    error(stale .. " is left from a run with another count; empty the folder, or choose another dir=", 0)
  end
end

local trial = 0
local function random(n)
  trial = trial + 1
  return random_board{n = math.max(step, n - n % step), min = p.min, max = p.max, total = total, trial = trial}
end

local function filled(value)
  local board = {}
  for k = 1, p.n do board[k] = value end
  return (not total or (value % 2 * p.n % 2 == 1) == (total == "odd")) and board
end

-- Each guess gives the result that a plausible wrong solution would.
local guesses = {{"greedy", function(board) return match(board, "greedy", "greedy", p.game) end}}
if p.game:find "^nim" then -- no move gains anything, and a game may be too long to play
  guesses[1] = {"parity", function(board)
    local odd = 0
    for _, heap in ipairs(board) do odd = (odd + heap) % 2 end
    return {diff = 2 * odd - 1, first = 0, outcome = odd == 1 and "first" or "second"}
  end}
elseif p.game == "ends" or p.game == "stone1" then
  guesses[2] = {"parity", function(board)
    local places = {0, 0}
    for k, pile in ipairs(board) do places[2 - k % 2] = places[2 - k % 2] + pile end
    local first, second = places[1], places[2]
    if #board % 2 == 0 and second > first then first, second = second, first end
    return {diff = first - second, first = first, outcome = first > second and "first" or first < second and "second" or "tie"}
  end}
end

local tests = {}
local function add(purpose, board)
  if board then tests[#tests + 1] = {purpose = purpose, board = board} end
end

local function smallest(claim)
  return (counterexample{claim = claim, n = range(step, math.min(p.n, 12), step), min = p.min, max = p.max, total = total, trials = 3000})
end

local function large(claim)
  for attempt = 0, math.min(200, 2e6 / p.n) do
    local board = random(p.n - attempt % 2)
    if not claim(board) then return board end
  end
end

for _, find in ipairs{smallest, large} do
  for _, guess in ipairs(guesses) do
    add("defeats " .. guess[1], find(function(board) return answer(guess[2](board)) == answer(solve(board, p.game)) end))
  end
end
add("fewest piles", random(1))
add("a tie", smallest(function(board) return solve(board, p.game).diff ~= 0 end))
add("the second player wins", smallest(function(board) return solve(board, p.game).diff >= 0 end))
add("all largest", filled(p.max))
add("all least", filled(p.min))
local sorted = random(p.n)
table.sort(sorted)
add("sorted", sorted)
local spare = p.count - #tests
for k = 1, spare do add("random", random(math.ceil(p.n * k / spare))) end

make_dir(p.dir)
local list = {}
for k = 1, p.count do
  local name, board = path(k, digits), tests[k].board
  local result = tostring(answer(solve(board, p.game)))
  save(board, name .. ".in", p.input)
  local file = assert(io.open(name .. ".out", "wb"))
  assert(file:write(result, "\n"))
  assert(file:close())
  list[k] = {test = k, file = name:match "%d+$" .. ".in", n = #board, answer = result, purpose = tests[k].purpose}
end

print(columns(list, {"file", "n", "answer", "purpose"}))
print(("Wrote %d tests to %s."):format(p.count, p.dir))
if p.out ~= "" then save(list, p.out) end
if p.plot ~= "" then plot(list, {x = "test", y = "n", title = "The size of each test", file = p.plot}) end
