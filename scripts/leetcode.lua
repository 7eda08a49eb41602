-- Finds the smallest board on which a LeetCode solution in Python is wrong.
--
--   cairn --run leetcode file=solution.py
--
-- The file holds a plain `class Solution` for problem 486, 877, 1140, 1406 or
-- 292. Its method says which, or else problem= does. Every board tried keeps to
-- that problem's constraints. timeout= is in seconds for each board.

local p = params{file = "solution.py", problem = 0, trials = 500, timeout = 3, python = "python3"}

local function sizes(small, ...)
  for _, n in ipairs{...} do small[#small + 1] = n end
  return small
end

local problems = {
  {number = 486, title = "Predict the Winner", methods = {"predictTheWinner", "PredictTheWinner"},
   game = "ends", answer = "predict", n = range(1, 20), min = 0, max = 1e7},
  {number = 877, title = "Stone Game", methods = {"stoneGame"},
   game = "stone1", answer = "predict", n = sizes(range(2, 20, 2), 50, 100, 500), min = 1, max = 500, total = "odd"},
  {number = 1140, title = "Stone Game II", methods = {"stoneGameII"},
   game = "stone2", answer = "first", n = sizes(range(1, 20), 30, 50, 100), min = 1, max = 1e4},
  {number = 1406, title = "Stone Game III", methods = {"stoneGameIII"},
   game = "stone3", n = sizes(range(1, 20), 50, 200, 1000, 5e4), min = -1000, max = 1000,
   answer = function(board) return ({first = "Alice", second = "Bob", tie = "Tie"})[solve(board, "stone3").outcome] end},
  {number = 292, title = "Nim Game", methods = {"canWinNim"},
   game = "nim", answer = "predict", n = {1}, min = 1, max = 2^31 - 1},
}

local function identify(source)
  local known = {}
  for _, problem in ipairs(problems) do
    for _, method in ipairs(problem.methods) do
      if p.problem == 0 or p.problem == problem.number then
        if source:find("def%s+" .. method .. "%s*%(") then return problem, method end
        known[#known + 1] = method
      end
    end
  end
  if #known == 0 then error("problem must be 486, 877, 1140, 1406 or 292, got " .. p.problem, 0) end
  error(p.file .. " defines none of the methods " .. table.concat(known, ", "), 0)
end

-- LeetCode imports the common modules for a solution, allows deep recursion, and
-- keeps what the solution prints apart from what it returns.
local driver = [[
import importlib, json, os, sys, threading, traceback

COMMON = "string re statistics random copy sys operator math bisect heapq itertools functools collections typing".split()

def main() -> None:
    path, method = sys.argv[1:]
    modules = {name: importlib.import_module(name) for name in COMMON}
    scope = {k: v for m in modules.values() for k, v in vars(m).items() if k[0] != "_" and not hasattr(__builtins__, k)}
    scope.update(modules, __name__="solution")
    board, answer, sys.stdout = json.load(sys.stdin), sys.stdout, open(os.devnull, "w")
    try:
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec"), scope)
        result = getattr(scope["Solution"](), method)(board[0] if method == "canWinNim" else board)
    except BaseException as error:
        traceback.print_exception(type(error), error, error.__traceback__.tb_next, limit=-3)
        sys.stderr.flush()
        os._exit(1)
    if isinstance(result, str) and result not in ("Alice", "Bob", "Tie"):
        result = repr(result)  # judge would let "tie" or "yes" pass
    print(result, file=answer, flush=True)
    os._exit(0)

sys.setrecursionlimit(500_000)
threading.stack_size(255 << 20)
threading.Thread(target=main).start()
]]

local file, why = io.open(p.file)
if not file then error("cannot read the solution " .. why .. "; name it with file=", 0) end
local problem, method = identify(file:read("*a") or "")
file:close()

-- python3 is often a launcher, which would be slower than the solution itself.
if p.python == "python3" then
  local launcher = io.popen('python3 -c "import sys; print(sys.executable)"')
  p.python = launcher:read("*a"):match("[^\r\n]+") or p.python
  launcher:close()
end

local board, report = judge{
  command = {p.python, "-c", driver, p.file, method}, input = "json",
  game = problem.game, answer = problem.answer,
  n = problem.n, min = problem.min, max = problem.max, total = problem.total,
  trials = p.trials, timeout = p.timeout,
}

print(("%s, as LeetCode %d: %s"):format(p.file, problem.number, problem.title))
if not board then
  print(("No failure on %d boards of %d to %d piles, with values from %d to %d."):format(
    report.tried, problem.n[1], problem.n[#problem.n], problem.min, problem.max))
  print("That is evidence and not proof; trials= tries more.")
  return
end

print(report.minimal and "The smallest failing board:" or ("The smallest failing board found, of %d tried:"):format(report.tried))
print("  [" .. table.concat(board, ",") .. "]")
print("  expected: " .. report.expected)
print("  got:      " .. (report.reason == "wrong" and report.got or report.reason))
if report.detail then print((("\n" .. report.detail):gsub("\n", "\n    "):sub(2))) end
print()
explain(board, problem.game)
