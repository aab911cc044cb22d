// Small random worlds, and the route rules written a second time, as plainly as possible.
#pragma once

#include <memory>

#include "core/trail/walk.hpp"

namespace wieven::testing {

std::shared_ptr<const World> random_world(Seed seed);

/// The first rule that a whole or partial route breaks; empty if it breaks none.
std::string broken_rule(const World& world, const RouteRules& rules, const std::vector<int>& route);

/// Tries every path.
bool route_exists(const World& world, const RouteRules& rules);

}  // namespace wieven::testing
