-- Writes numbered .in and .out files for a problem setter.
--
--   cairn --seed 7 --run make_tests dir=tests count=30 n=1000 max=1e6
--
-- Each .in file holds n and then the piles, or with input=json a list. Each .out
-- file holds the answer: diff, predict, first or outcome. The tests are edge
-- cases, boards that defeat greedy and parity guesses, and random boards, of 1 to
-- n piles. out= stores the list of tests, and plot= draws their sizes.

local p = params{
  dir = "tests", count = 20, game = "ends", n = 100, min = 1, max = 100,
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
if p.n < 1 or p.count < 1 then error("n and count must be at least 1", 0) end

local trial = 0
local function random(n)
  trial = trial + 1
  return random_board{n = n, min = p.min, max = p.max, trial = trial}
end

local function filled(value)
  local board = {}
  for k = 1, p.n do board[k] = value end
  return board
end

-- Each guess gives the result that a plausible wrong solution would.
local guesses = {{"greedy", function(board) return match(board, "greedy", "greedy", p.game) end}}
if p.game == "ends" or p.game == "stone1" then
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
  return (counterexample{claim = claim, n = range(1, math.min(p.n, 12)), min = p.min, max = p.max, trials = 3000})
end

local function large(claim)
  for attempt = 0, math.min(200, 2e6 / p.n) do
    local board = random(math.max(1, p.n - attempt % 2))
    if not claim(board) then return board end
  end
end

for _, find in ipairs{smallest, large} do
  for _, guess in ipairs(guesses) do
    add("defeats " .. guess[1], find(function(board) return answer(guess[2](board)) == answer(solve(board, p.game)) end))
  end
end
add("one pile", random(1))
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
  local name = ("%0" .. #tostring(math.max(10, p.count)) .. "d"):format(k)
  local path, board = p.dir .. "/" .. name, tests[k].board
  local result = tostring(answer(solve(board, p.game)))
  save(board, path .. ".in", p.input)
  local file = assert(io.open(path .. ".out", "wb"))
  assert(file:write(result, "\n"))
  assert(file:close())
  list[k] = {test = k, file = name .. ".in", n = #board, answer = result, purpose = tests[k].purpose}
end

print(columns(list, {"file", "n", "answer", "purpose"}))
print(("Wrote %d tests to %s."):format(p.count, p.dir))
if p.out ~= "" then save(list, p.out) end
if p.plot ~= "" then plot(list, {x = "test", y = "n", title = "The size of each test", file = p.plot}) end
