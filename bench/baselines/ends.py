"""The textbook solution of Predict the Winner, with lru_cache.

ends.py N TRIALS prints the share of random boards that the first player wins.
"""
import random
import sys
import threading
from functools import lru_cache


def predict(piles: list[int]) -> bool:
    @lru_cache(maxsize=None)
    def diff(i: int, j: int) -> int:
        if i > j:
            return 0
        return max(piles[i] - diff(i + 1, j), piles[j] - diff(i, j - 1))

    return diff(0, len(piles) - 1) >= 0


def main(n: int, trials: int) -> None:
    random.seed(1)
    print(sum(predict(random.choices(range(1, 101), k=n)) for _ in range(trials)) / trials)


if __name__ == "__main__":
    sys.setrecursionlimit(100_000)
    threading.stack_size(256 << 20)  # a long board recurses deeply
    threading.Thread(target=main, args=(int(sys.argv[1]), int(sys.argv[2]))).start()
