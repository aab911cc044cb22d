#pragma once

#include "core/trail/walk.hpp"

namespace wieven {

/// One walk from the start, with no retry. A failure is in the layout, with the decisions so far.
Layout walk_route(std::shared_ptr<const World> world, const RouteRules& rules, Seed seed);

/// Why no route exists under the complete lookahead, in a sentence; empty if one does.
std::string why_no_route(const World& world, const RouteRules& rules);

}  // namespace wieven
