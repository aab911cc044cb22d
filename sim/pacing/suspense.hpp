// Suspense and surprise, as Ely, Frankel and Kamenica (2015) define them, from a game that can be
// copied and played on. The belief is the chance of escape.
//
// A mean of noisy beliefs' squared differences is too large by their sampling variance. Here each
// square is instead a product of independent estimates, which has no such bias; so a single value
// may be below zero, and the root is taken only after any averaging.
#pragma once

#include <vector>

#include "core/base/random.hpp"

namespace wieven {

struct Belief {
  int futures = 0;  ///< Next moments tried.
  double escape = 0;
  double escape_variance = 0;   ///< Of that estimate.
  double suspense_squared = 0;  ///< The variance of the next moment's belief.
};

/// `next(seed)` gives one possible next moment; `escapes(moment, seed)` plays it to the end. Each
/// next moment is played out twice: the two results agree more than chance only so far as the
/// moment itself has settled the outcome.
template <class Next, class Escapes>
Belief estimate_belief(int futures, Seed seed, Next next, Escapes escapes) {
  double sum = 0;
  double squares = 0;
  double both = 0;
  for (int i = 0; i < futures; ++i) {
    const Seed own = combine(seed, i);
    const auto moment = next(own);
    const double first = escapes(moment, combine(own, 1)) ? 1 : 0;
    const double second = escapes(moment, combine(own, 2)) ? 1 : 0;
    const double mean = (first + second) / 2;
    sum += mean;
    squares += mean * mean;
    both += first * second;
  }
  const double n = futures;
  const double escape = sum / n;
  const double escape_squared = (sum * sum - squares) / (n * (n - 1));
  return {futures, escape, escape * escape - escape_squared, both / n - escape_squared};
}

/// How far the belief has just moved, squared, less what sampling adds to that.
inline double surprise_squared(const Belief& before, const Belief& now) {
  const double moved = now.escape - before.escape;
  return moved * moved - now.escape_variance - before.escape_variance;
}

}  // namespace wieven
