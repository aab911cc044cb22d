#pragma once

#include "core/level/level.hpp"

namespace wieven {

/// Finds the spots near a point while a forest is still being laid.
class SpotGrid {
 public:
  /// Covers the spots there are now; later ones may lie anywhere.
  explicit SpotGrid(const std::vector<Spot>& spots) : spots_(&spots) {
    Vec2 low = spots.front().place.at;
    Vec2 high = low;
    for (const Spot& spot : spots) {
      low = {std::min(low.x, spot.place.at.x), std::min(low.y, spot.place.at.y)};
      high = {std::max(high.x, spot.place.at.x), std::max(high.y, spot.place.at.y)};
    }
    grid_ = {low, 1 / bucket, static_cast<int>((high.x - low.x) / bucket) + 1,
             static_cast<int>((high.y - low.y) / bucket) + 1};
    last_.assign(grid_.at(grid_.rows, 0), none);
    catch_up();
  }

  /// Takes in the spots added since the last call.
  void catch_up() {
    while (before_.size() < spots_->size()) {
      const Vec2 at = (*spots_)[before_.size()].place.at;
      int& last = last_[grid_.at(grid_.row(at.y), grid_.column(at.x))];
      before_.push_back(last);
      last = static_cast<int>(before_.size()) - 1;
    }
  }

  /// Whether `test(spot, metres)` holds for any spot within `reach` of `at`.
  template <class Test>
  bool any_within(Vec2 at, float reach, Test test) const {
    const int west = grid_.column(at.x - reach);
    const int east = grid_.column(at.x + reach);
    const int north = grid_.row(at.y + reach);
    for (int row = grid_.row(at.y - reach); row <= north; ++row) {
      for (int column = west; column <= east; ++column) {
        for (int spot = last_[grid_.at(row, column)]; spot != none; spot = before_[spot]) {
          const float apart = squared((*spots_)[spot].place.at - at);
          if (apart < reach * reach && test(spot, std::sqrt(apart))) return true;
        }
      }
    }
    return false;
  }

 private:
  static constexpr float bucket = 16;
  const std::vector<Spot>* spots_;
  Grid grid_;
  std::vector<int> last_;    ///< By bucket.
  std::vector<int> before_;  ///< By spot: the one added to its bucket before it.
};

}  // namespace wieven
