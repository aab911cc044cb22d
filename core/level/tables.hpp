// The parts of a world, a layout and a level as tables.
#pragma once

#include "core/base/columns.hpp"
#include "core/level/level.hpp"

namespace wieven {

/// "waypoints", "links" or "areas".
Columns world_table(const World& world, std::string_view part);
Columns decision_table(const Layout& layout);
/// "obstacles", "spots", "strips", "sections", "barrows", "pickups" or "props".
Columns level_table(const Level& level, std::string_view part);

}  // namespace wieven
