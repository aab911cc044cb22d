// The part of a Game that can be seen, tick by tick, as named numbers. A stored replay holds these,
// so that it can be watched under any later rules.
#pragma once

#include <string>
#include <vector>

#include "sim/game/game.hpp"

namespace wieven {

/// Rows of numbers under named columns.
struct Sheet {
  std::vector<std::string> names;
  std::vector<float> values;  ///< By row.

  std::size_t rows() const { return names.empty() ? 0 : values.size() / names.size(); }
};

struct States {
  Sheet game;    ///< A row for each tick from 0.
  Sheet wieven;  ///< A row for each Wief present, in order of tick.

  States();
  void add(const Game& now);
  /// Sets what is stored of `tick`. Columns that the sheets lack are left as they are.
  void restore(int tick, Game& into) const;
  /// Whether every row can be restored to a Game of this level that is safe to draw.
  bool fit(const Level& level) const;
};

/// Changes with any difference in what can be seen, or in the streams of chance.
std::uint64_t state_hash(const Game& game);

}  // namespace wieven
