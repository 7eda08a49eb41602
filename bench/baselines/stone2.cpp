// The textbook solution of Stone Game II: the memoised cubic recursion, with the
// shortcut of taking all that is left.
//
//   stone2 N    prints the first player's score on a random board
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

struct Game {
  int n;
  std::vector<int> suffix;
  std::vector<std::vector<int>> memo;

  int score(int i, int m) {
    if (i + 2 * m >= n) return suffix[i];
    int& best = memo[i][m];
    if (best == 0)
      for (int x = 1; x <= 2 * m; x++)
        best = std::max(best, suffix[i] - score(i + x, std::max(m, x)));
    return best;
  }
};

int main(int, char** argv) {
  const int n = std::atoi(argv[1]);
  std::mt19937 random(1);
  std::uniform_int_distribution<int> pile(1, 100);
  Game game{n, std::vector<int>(n + 1), std::vector<std::vector<int>>(n, std::vector<int>(n / 2 + 1))};
  for (int i = n - 1; i >= 0; i--) game.suffix[i] = game.suffix[i + 1] + pile(random);
  std::printf("%d\n", game.score(0, 1));
}
