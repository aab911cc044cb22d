#include "core/level/forest.hpp"

#include "core/base/maths.hpp"
#include "core/level/spot_grid.hpp"

namespace wieven {

const Table<ForestRules>& forest_parameters() {
  using R = ForestRules;
  static const Table<R> table{
      parameter(&R::trail_width, "trail_width", 3.0, {1.5, 4}, "m", "Width of the trodden ground."),
      parameter(&R::winding, "winding", 2.0, {0, 2.5}, "m",
                "How far a trail swings from the straight line."),
      parameter(&R::side_trail_share, "side_trail_share", 1.0, {0, 1}, "",
                "Share of the links not taken that become blind side trails."),
      parameter(&R::side_trail_length, "side_trail_length", 32.0, {0, 80}, "m",
                "Their usual length, where there is room."),
      parameter(&R::clearing_share, "clearing_share", 0.3, {0, 1}, "",
                "Share of waypoints that open into a clearing."),
      parameter(&R::barrow_spacing, "barrow_spacing", 16.0, {5, 500}, "m",
                "Usual distance along the trail between barrows."),
      parameter(&R::tree_density, "tree_density", 0.06, {0, 0.15}, "trees/m²",
                "Trees stop sight and shots. The undergrowth stops the player at any density."),
      parameter(&R::depth, "depth", 26.0, {8, 60}, "m",
                "How far from the trails trees are planted."),
  };
  return table;
}

void raise_barrows(const ForestRules& rules, Random& random, Level& level) {
  constexpr float nearest = 7;  // Metres from the trail.
  constexpr float furthest = 13;
  constexpr int tries = 4;
  const SpotGrid grid(level.spots);
  float until_next = rules.barrow_spacing * random.between(1, 2);
  for (const Strip& strip : level.strips) {
    // The route's strips come first, in order of section.
    if (strip.to != strip.from + 1 || strip.to > level.exit) break;
    const Spot& spot = level.spots[strip.to];
    until_next -= distance(level.spots[strip.from].place.at, spot.place.at);
    for (int i = 0; i < tries && until_next <= 0; ++i) {
      const Vec2 away = narrow(direction(random.between(0, 2 * pi)));
      const Vec2 at = spot.place.at + away * random.between(nearest, furthest);
      if (grid.any_within(at, nearest, [](int, float) { return true; })) continue;
      if (!level.barrows.empty() && distance(level.barrows.back().place.at, at) < 3 * barrow_radius)
        continue;
      level.barrows.push_back({{0, at}, spot.section});
      until_next = rules.barrow_spacing * random.between(0.5F, 1.5F);
    }
  }
}

void build_forest(const ForestRules& rules, Level& level) {
  Random random(level.layout.seed, Stream::forest);
  lay_trails(rules, random, level);
  raise_barrows(rules, random, level);
  plant_trees(rules, random, level);
}

}  // namespace wieven
