// The textbook solution of Predict the Winner: a rolling array of ints, whose
// inner loop the compiler vectorises.
//
//   ends N TRIALS    prints the share of random boards that the first player wins
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

static int diff(const std::vector<int>& piles, std::vector<int>& dp) {
  const int n = piles.size();
  dp = piles;
  for (int d = 1; d < n; d++)
    for (int i = 0; i + d < n; i++)
      dp[i] = std::max(piles[i] - dp[i + 1], piles[i + d] - dp[i]);
  return dp[0];
}

int main(int, char** argv) {
  const int n = std::atoi(argv[1]), trials = std::atoi(argv[2]);
  std::mt19937 random(1);
  std::uniform_int_distribution<int> pile(1, 100);
  std::vector<int> piles(n), dp(n);
  long wins = 0;
  for (int trial = 0; trial < trials; trial++) {
    for (int& p : piles) p = pile(random);
    wins += diff(piles, dp) > 0;
  }
  std::printf("%g\n", double(wins) / trials);
}
