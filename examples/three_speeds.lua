-- Brute force, a memo, and linear time: how much work does each do?

local steps

local function recursion(board, memo)
  local function diff(i, j)
    if i > j then return 0 end
    local key = i * #board + j
    if memo and memo[key] then return memo[key] end
    steps = steps + 1
    local best = math.max(board[i] - diff(i + 1, j), board[j] - diff(i, j - 1))
    if memo then memo[key] = best end
    return best
  end
  return diff(1, #board)
end

-- Three neighbours x <= y >= z are worth one pile of x - y + z. When none are
-- left to fuse, the larger end is always a best move.
local function linear(board)
  local row = {}
  for _, z in ipairs(board) do
    steps = steps + 1
    while #row >= 2 and row[#row] >= math.max(row[#row - 1], z) do
      steps = steps + 1
      z = z - table.remove(row) + table.remove(row)
    end
    row[#row + 1] = z
  end
  local diff, sign, i, j = 0, 1, 1, #row
  while i <= j do
    steps = steps + 1
    if row[i] >= row[j] then diff, i = diff + sign * row[i], i + 1 else diff, j = diff + sign * row[j], j - 1 end
    sign = -sign
  end
  return diff
end

local function work(method, board, memo)
  steps = 0
  assert(method(board, memo) == solve(board).diff)
  return steps
end

local rows = {}
for k, n in ipairs{4, 8, 16, 200} do
  local board = random_board(n, 1, 100, 1)
  rows[k] = {n = n, brute = n <= 16 and work(recursion, board) or nil, memo = work(recursion, board, {}), linear = work(linear, board)}
end
print(columns(rows, {"n", "brute", "memo", "linear"}))

-- Brute force doubles with each pile, the memo grows with the square, and fusing
-- with the length. cairn fuses, so a million piles are no trouble.
print(solve(random_board(1e6, 1, 100, 1)))
