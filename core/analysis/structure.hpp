// The shape of a dungeon with every lock open. docs/graphs.md describes the tables.
#pragma once

#include "core/analysis/budget.hpp"
#include "core/analysis/dungeon.hpp"
#include "core/base/columns.hpp"

namespace wieven {

struct Structure {
  /// id, reachable, trap, from_start, to_goal, dominator, chokepoint, articulation.
  Columns rooms;
  /// source, target, one_way, into_trap, chokepoint, bridge.
  Columns links;
};

Structure structure_of(const Dungeon& dungeon);

/// id, degree, betweenness, closeness, by the number of doors. It costs rooms × (rooms + links).
Columns centrality_of(const Dungeon& dungeon, Budget& budget);

enum class Apart : std::uint8_t { doors, rooms };

/// As many ways from a room to a goal as there can be with no door, or no room between, in common.
std::vector<std::vector<int>> escape_routes(const Dungeon& dungeon, int from, Apart apart,
                                            Budget& budget);

}  // namespace wieven
