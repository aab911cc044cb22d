// Builds the forest round a trail's route.
#pragma once

#include "core/level/level.hpp"
#include "core/parameters/parameter.hpp"

namespace wieven {

struct ForestRules {
  float trail_width = 0;
  float winding = 0;
  float side_trail_share = 0;
  float side_trail_length = 0;
  float clearing_share = 0;
  float barrow_spacing = 0;
  float tree_density = 0;
  float depth = 0;
};

const Table<ForestRules>& forest_parameters();

/// Fills a level whose layout is a trail, but for its index.
void build_forest(const ForestRules& rules, Level& level);

// Its stages.

/// The route, clearings and side trails: spots, strips and sections.
void lay_trails(const ForestRules& rules, Random& random, Level& level);
void raise_barrows(const ForestRules& rules, Random& random, Level& level);
/// Also makes the one cell that holds it all.
void plant_trees(const ForestRules& rules, Random& random, Level& level);

inline constexpr float barrow_radius = 2.2F;

}  // namespace wieven
