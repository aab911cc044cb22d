// Where a trail's world comes from: a seed, or a file.
#pragma once

#include <memory>

#include "core/base/random.hpp"
#include "core/graph/world.hpp"
#include "core/parameters/reader.hpp"

namespace wieven {

struct WorldRules {
  int area_count = 0;
  float safe_share = 0;
  float scare_share = 0;
};

const Table<WorldRules>& world_parameters();

/// A chain of clusters along a loose spiral. It always has a route under the default rules.
std::shared_ptr<const World> generate_world(const WorldRules& rules, Seed seed);

/// The world written under [world]. It is null if there were problems.
std::shared_ptr<const World> read_world(const Reader& section);

}  // namespace wieven
