-- Who wins {1, 5, 2}, and why?
--
-- Two players take turns at the left or the right pile. Everything follows from
-- one number for each stretch of piles: the mover's score minus the other's.

local board = {1, 5, 2}
print(predict(board))

-- One pile is worth its value. A longer stretch is worth the better of
-- "left pile minus the rest" and "right pile minus the rest".
local t = diff_table(board)
print(t)
assert(t[1][3] == math.max(board[1] - t[2][3], board[3] - t[1][2]))

-- Either first move uncovers the 5, so both end the same way.
print(moves(board))
print(best_line(board))

-- The same in words, with the whole tree.
explain(board)
