// One tree to a square plot, anywhere in it: even enough to never touch, uneven enough to look
// wild.
#include <cstring>

#include "core/level/forest.hpp"

namespace wieven {

namespace {

// Metres.
constexpr float thinnest = 0.22F;
constexpr float thickest = 0.7F;
constexpr float verge = 0.15F;  ///< Between a trunk and a trail.
constexpr float widest_plot = 1000;
constexpr float sky = 30;

enum Plot : std::uint8_t { bare, wooded };

class Plantation {
 public:
  Plantation(const Cell& cell, float size, std::uint64_t seed)
      : grid_{cell.min.plan(), 1 / size, static_cast<int>((cell.max.x - cell.min.x) / size) + 1,
              static_cast<int>((cell.max.y - cell.min.y) / size) + 1},
        size_(size),
        seed_(seed),
        plots_(grid_.at(grid_.rows, 0), bare) {}

  void sow(Vec2 centre, float reach) {
    const int north = grid_.row(centre.y + reach);
    for (int row = grid_.row(centre.y - reach); row <= north; ++row) {
      const float y = grid_.origin.y + (static_cast<float>(row) + 0.5F) * size_ - centre.y;
      const float half = std::sqrt(std::max(0.0F, reach * reach - y * y));
      const int west = grid_.column(centre.x - half);
      std::memset(&plots_[grid_.at(row, west)], wooded, grid_.column(centre.x + half) - west + 1);
    }
  }

  /// Fells every tree that comes within `radius` of the line from `a` to `b`.
  void fell(Vec2 a, Vec2 b, float radius) {
    const float reach = radius + thickest;
    const int west = grid_.column(std::min(a.x, b.x) - reach);
    const int east = grid_.column(std::max(a.x, b.x) + reach);
    const int north = grid_.row(std::max(a.y, b.y) + reach);
    for (int row = grid_.row(std::min(a.y, b.y) - reach); row <= north; ++row) {
      for (int column = west; column <= east; ++column) {
        const Circle tree = tree_in(row, column);
        const float apart = radius + tree.radius;
        const bool stands = squared(tree.at - nearest_on_segment(tree.at, a, b)) >= apart * apart;
        plots_[grid_.at(row, column)] &= stands ? wooded : bare;
      }
    }
  }

  void harvest(std::vector<Circle>& trees) const {
    trees.reserve(std::ranges::count(plots_, wooded));
    for (int row = 0; row < grid_.rows; ++row) {
      const std::uint8_t* plots = &plots_[grid_.at(row, 0)];
      for (int column = 0; column < grid_.columns; ++column) {
        if (plots[column] == wooded) trees.push_back(tree_in(row, column));
      }
    }
  }

 private:
  Circle tree_in(int row, int column) const {
    const std::uint64_t bits =
        scramble(seed_ + golden_step * static_cast<std::uint64_t>(grid_.at(row, column)));
    const auto share = [&](int shift) {
      return static_cast<float>(static_cast<int>((bits >> shift) & 0xffff)) * 0x1p-16F;
    };
    const float radius = thinnest + (thickest - thinnest) * share(32) * share(32);
    const float play = size_ - 2 * radius;
    return {grid_.origin + Vec2{static_cast<float>(column) * size_ + radius + share(0) * play,
                                static_cast<float>(row) * size_ + radius + share(16) * play},
            radius};
  }

  Grid grid_;
  float size_;
  std::uint64_t seed_;
  std::vector<std::uint8_t> plots_;
};

}  // namespace

void plant_trees(const ForestRules& rules, Random& random, Level& level) {
  Cell cell{level.sections[0].min, level.sections[0].max};
  for (const Section& section : level.sections) {
    cell.min = {std::min(cell.min.x, section.min.x), std::min(cell.min.y, section.min.y), 0};
    cell.max = {std::max(cell.max.x, section.max.x), std::max(cell.max.y, section.max.y), 0};
  }
  cell.min = {cell.min.x - rules.depth, cell.min.y - rules.depth, 0};
  cell.max = {cell.max.x + rules.depth, cell.max.y + rules.depth, sky};

  if (rules.tree_density * widest_plot * widest_plot >= 1) {
    Plantation plantation(cell, 1 / std::sqrt(rules.tree_density), random.bits());
    // Circles a third of their radius apart make a band with an edge that is near enough straight.
    Vec2 last_sown{cell.min.x, cell.min.y};
    for (const Spot& spot : level.spots) {
      if (squared(spot.place.at - last_sown) * 9 < rules.depth * rules.depth) continue;
      plantation.sow(spot.place.at, rules.depth);
      last_sown = spot.place.at;
    }
    for (const Strip& strip : level.strips) {
      plantation.fell(level.spots[strip.from].place.at, level.spots[strip.to].place.at,
                      strip.radius + verge);
    }
    for (const Barrow& barrow : level.barrows)
      plantation.fell(barrow.place.at, barrow.place.at, barrow_radius);
    plantation.harvest(level.obstacles);
  }
  cell.obstacles = {0, static_cast<int>(level.obstacles.size())};
  level.cells.push_back(cell);
}

}  // namespace wieven
