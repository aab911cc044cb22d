#include "core/space/walls.hpp"

#include <array>

#include "core/space/obstacles.hpp"

namespace wieven {

namespace {

/// How far a place is to the left of the middle of a doorway, looking out.
float aside(const Portal& portal, Vec2 at) {
  return cross(outward(portal.facing), at - portal.sill.plan());
}

int open_portal_at(const Level& level, OpenLocks opened, const Cell& cell, Facing wall, Vec2 at) {
  for (int i = cell.portals.first; i < cell.portals.first + cell.portals.count; ++i) {
    const Portal& portal = level.portals[i];
    if (portal.facing == wall && std::abs(aside(portal, at)) < portal.half_width &&
        portal.open(opened))
      return i;
  }
  return none;
}

/// Metres from a place to a wall; negative beyond it.
float inside_wall(const Cell& cell, Facing wall, Vec2 at) {
  switch (wall) {
    case Facing::east: return cell.max.x - at.x;
    case Facing::north: return cell.max.y - at.y;
    case Facing::west: return at.x - cell.min.x;
    default: return at.y - cell.min.y;
  }
}

}  // namespace

Leaving leave_cell(const Level& level, OpenLocks opened, Place from, Vec2 toward) {
  const Cell& cell = level.cells[from.cell];
  if (!cell.walled) return {far_away, none};
  const Facing across = toward.x > 0 ? Facing::east : Facing::west;
  const Facing along = toward.y > 0 ? Facing::north : Facing::south;
  const Vec2 corner{toward.x > 0 ? cell.max.x : cell.min.x, toward.y > 0 ? cell.max.y : cell.min.y};
  const float x = toward.x == 0 ? far_away : (corner.x - from.at.x) / toward.x;
  const float y = toward.y == 0 ? far_away : (corner.y - from.at.y) / toward.y;
  const float reach = greatest(least(x, y), 0.0F);
  return {reach,
          open_portal_at(level, opened, cell, x < y ? across : along, from.at + toward * reach)};
}

void keep_off_walls(const Level& level, OpenLocks opened, Place& body, float radius) {
  const Cell& cell = level.cells[body.cell];
  if (!cell.walled || wall_clearance(cell, body.at) >= radius) return;
#pragma GCC unroll 4  // So that each wall's direction is a constant.
  for (int turns = 0; turns < 4; ++turns) {
    const auto wall = static_cast<Facing>(turns);
    const float inside = inside_wall(cell, wall, body.at);
    if (inside >= radius) continue;
    const int doorway = open_portal_at(level, opened, cell, wall, body.at);
    if (doorway == none) {
      body.at += outward(wall) * (inside - radius);
      continue;
    }
    const Portal& portal = level.portals[doorway];
    const float side = aside(portal, body.at) > 0 ? portal.half_width : -portal.half_width;
    const Vec2 jamb = portal.sill.plan() + left_of(outward(wall)) * side;
    if (squared(body.at - jamb) < radius * radius) body.at = jamb + unit(body.at - jamb) * radius;
    if (inside_wall(cell, wall, body.at) < 0) body.cell = portal.beyond;
  }
}

float floor_height(const Level& level, Place place) {
  const Cell& cell = level.cells[place.cell];
  constexpr float landing = 1;  // Level ground before each doorway, in metres.
  float weights = 0;
  float heights = 0;
  for (const Portal& portal : cell.portals.of(level.portals)) {
    const Vec2 half = left_of(outward(portal.facing)) * portal.half_width;
    const Vec2 sill = portal.sill.plan();
    const float apart =
        distance(place.at, nearest_on_segment(place.at, sill - half, sill + half)) - landing;
    if (apart <= 0) return portal.sill.z;
    weights += 1 / apart;
    heights += portal.sill.z / apart;
  }
  return weights > 0 ? heights / weights : cell.min.z;
}

Passage find_passage(const Level& level, OpenLocks opened, int from, int to) {
  struct Reached {
    int cell;
    Passage passage;
  };
  constexpr int most_cells = 48;
  std::array<Reached, most_cells> reached;
  reached[0] = {from, {}};
  int count = 1;
  std::uint64_t hints = std::uint64_t{1} << (from % 64);  // A clear bit spares a look through them.
  for (int next = 0; next < count; ++next) {
    const Passage so_far = reached[next].passage;
    const Slice portals = level.cells[reached[next].cell].portals;
    for (int i = portals.first; i < portals.first + portals.count; ++i) {
      const Portal& portal = level.portals[i];
      const auto is_beyond = [&](const Reached& r) { return r.cell == portal.beyond; };
      const std::uint64_t hint = std::uint64_t{1} << (portal.beyond % 64);
      const bool behind = next > 0 && portal.beyond == level.portals[so_far.last].cell;
      if (behind || !portal.open(opened)) continue;
      if ((hints & hint) != 0 && std::any_of(reached.begin(), reached.begin() + count, is_beyond))
        continue;
      hints |= hint;
      Passage passage{i, i, 0};
      if (next > 0) {
        passage.first = so_far.first;
        passage.between =
            so_far.between + distance(level.portals[so_far.last].sill.plan(), portal.sill.plan());
      }
      if (portal.beyond == to) return passage;
      if (count < most_cells) reached[count++] = {portal.beyond, passage};
    }
  }
  return {};
}

}  // namespace wieven
