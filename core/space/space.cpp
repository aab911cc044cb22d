#include "core/space/space.hpp"

#include "core/space/obstacles.hpp"
#include "core/space/walls.hpp"

namespace wieven {

namespace {

constexpr float stride = 1.5F;     ///< The most slack that a walker or a sightline is given.
constexpr float rounding = 0.01F;  ///< Covers the error of floats at the edge of the largest world.
constexpr int most_cells_crossed = 64;

struct Footing {
  Vec2 nearest;             ///< On the middle line of the strip that holds the place best.
  float depth = -far_away;  ///< Metres inside that strip's edge.
  float radius = 0;
  int spot = none;
};

Footing footing_at(const Level& level, Place place) {
  const Grid& grid = level.index.ground_grids[place.cell];
  const int bucket = grid.at(grid.row(place.at.y), grid.column(place.at.x));
  const Ground* best = nullptr;
  float best_depth = -far_away;
  float best_t = 0;
  for (int i = level.index.ground_starts[bucket]; i < level.index.ground_starts[bucket + 1]; ++i) {
    const Ground& ground = level.index.ground[i];
    const Vec2 offset = place.at - ground.from;
    const float t =
        least(greatest(dot(offset, ground.along) * ground.per_length_squared, 0.0F), 1.0F);
    const float depth = ground.radius - length(offset - ground.along * t);
    if (depth <= best_depth) continue;
    best = &ground;
    best_depth = depth;
    best_t = t;
  }
  if (best == nullptr) return {};
  return {best->from + best->along * best_t, best_depth, best->radius,
          best_t < 0.5F ? best->from_spot : best->to_spot};
}

}  // namespace

float cast_ray(const Level& level, OpenLocks opened, Place from, Vec2 toward, float range,
               Place* end) {
  float gone = 0;
  for (int crossed = 0; crossed < most_cells_crossed; ++crossed) {
    const Leaving leaving = leave_cell(level, opened, from, toward);
    const float reach = obstacle_reach(level, from, toward, std::min(range - gone, leaving.reach));
    const bool whole_range = reach == range - gone;
    from.at += toward * reach;
    gone = whole_range ? range : gone + reach;
    if (whole_range || reach < leaving.reach || leaving.portal == none) break;
    from.cell = level.portals[leaving.portal].beyond;
  }
  if (end != nullptr) *end = from;
  return gone;
}

// While both ends keep to their cells, the answer can only change by the line sweeping across a
// jamb or the edge of an obstacle; the slack is the distance to the nearest of those.
Sightline sightline(const Level& level, OpenLocks opened, Place from, Place to) {
  float slack = stride;
  if (from.cell != to.cell) {
    const float range = distance(from.at, to.at);
    const Vec2 toward = range > 0 ? (to.at - from.at) * (1 / range) : Vec2{1, 0};
    const auto mind_jambs = [&](const Portal& portal) {
      const float middle = std::abs(cross(toward, portal.sill.plan() - from.at));
      slack = std::min(slack, std::abs(middle - portal.half_width *
                                                    std::abs(dot(toward, outward(portal.facing)))));
    };
    float gone = 0;
    for (int crossed = 0; from.cell != to.cell; ++crossed) {
      const Leaving leaving = leave_cell(level, opened, from, toward);
      gone += leaving.reach;
      // The far end is above or below this cell.
      if (gone > range + rounding || crossed == most_cells_crossed) return {};
      if (leaving.portal == none) {
        for (const Portal& portal : level.cells[from.cell].portals.of(level.portals))
          mind_jambs(portal);
        return {false, slack - rounding};
      }
      mind_jambs(level.portals[leaving.portal]);
      const Vec2 doorway = from.at + toward * leaving.reach;
      const float clearance = obstacle_clearance(level, from.cell, from.at, doorway, slack);
      slack = std::min(slack, std::abs(clearance));
      if (clearance < 0) return {false, slack - rounding};
      from = {level.portals[leaving.portal].beyond, doorway};
    }
  }
  const float clearance = obstacle_clearance(level, to.cell, from.at, to.at, slack);
  return {clearance >= 0, std::min(slack, std::abs(clearance)) - rounding};
}

void walk_with_care(const Level& level, OpenLocks opened, Walker& walker, Vec2 step) {
  const auto clearance_at = [&](Place place) {
    return obstacle_clearance(level, place.cell, place.at, place.at, stride + body_radius) -
           body_radius;
  };
  Place place{walker.place.cell, walker.place.at + step};
  float clearance = clearance_at(place);
  const bool touched = clearance < 0;
  if (touched) push_from_obstacles(level, place, body_radius);
  const Place before_edges = place;
  keep_off_walls(level, opened, place, body_radius);

  const Cell& cell = level.cells[place.cell];
  const Footing footing = footing_at(level, place);
  float room = (cell.walled ? wall_clearance(cell, place.at) : footing.depth) - body_radius;
  if (!cell.walled && room < 0 && footing.spot != none) {
    place.at = footing.nearest + unit(place.at - footing.nearest) * (footing.radius - body_radius);
    room = 0;
  }
  if (touched || place.at != before_edges.at || place.cell != before_edges.cell)
    clearance = clearance_at(place);

  walker.slack = 0;
  // Wedged between two things, a body stays where it was.
  if (clearance < -rounding || (footing.spot == none && !cell.walled)) return;
  walker.place = place;
  walker.slack = least(least(room, clearance), stride) - rounding;
  if (footing.spot != none) walker.spot = footing.spot;
}

}  // namespace wieven
