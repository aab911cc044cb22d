#include "core/space/walls.hpp"

#include <gtest/gtest.h>

#include <set>

#include "core/base/maths.hpp"
#include "core/space/obstacles.hpp"
#include "core/space/space.hpp"
#include "tests/support/tile_sets.hpp"

namespace wieven::testing {
namespace {

constexpr OpenLocks all_open = ~OpenLocks{0};

/// A hall (cell 0), stairs that turn back (1), and behind a lock a loft (2) right over the hall.
Level two_storeys() {
  const auto set = tile_set_from(R"(
flow = { start = "hall", goal = "loft", main_path = 3 }
locks = [{ id = "iron", depth = [1, 1] }]
[[tiles]]
id = "hall"
size = [8, 8, 4]
doors = [{ at = [8, 2, 0], facing = "east" }]
pillars = [{ at = [3, 5] }]
[[tiles]]
id = "stairs"
size = [6, 8, 8]
doors = [{ at = [0, 2, 0], facing = "west", use = "entrance" }, { at = [0, 6, 4], facing = "west" }]
[[tiles]]
id = "loft"
size = [8, 8, 4]
doors = [{ at = [8, 6, 0], facing = "east", width = 1.2 }]
)");
  return tile_level(*set, generate_tiles(*set, 1));
}

std::vector<Level> buildings() {
  const auto tower = tile_set_from(project_text("sim/presets/tower.toml"));
  return {two_storeys(), tile_level(*tower, generate_tiles(*tower, 1))};
}

bool in_a_pillar(const Level& level, Place place, float margin) {
  return std::ranges::any_of(level.cells[place.cell].obstacles.of(level.obstacles), [&](Circle c) {
    return distance(c.at, place.at) < c.radius + margin;
  });
}

Place somewhere(const Level& level, int index, Random& random) {
  const Cell& cell = level.cells[index];
  Place place{index};
  do {
    place.at.x = random.between(cell.min.x + body_radius, cell.max.x - body_radius);
    place.at.y = random.between(cell.min.y + body_radius, cell.max.y - body_radius);
  } while (in_a_pillar(level, place, body_radius));
  return place;
}

/// The cell beyond an open doorway of `cell` that is within `reach` of a point, by the plan's
/// doors.
int doorway_near(const Level& level, OpenLocks opened, int cell, Vec2 at, float reach) {
  for (const Door& door : level.layout.plan.doors) {
    const Vec2 offset = at - door.sill.plan();
    if ((door.from == cell || door.to == cell) && (door.key == none || opened == all_open) &&
        std::abs(dot(offset, outward(door.facing))) <= reach &&
        std::abs(cross(offset, outward(door.facing))) < door.width / 2)
      return door.from + door.to - cell;
  }
  return none;
}

constexpr float creep = 0.002F;

/// A ray in tiny steps. Gives the distance, and leaves `place` where it stopped.
float march(const Level& level, OpenLocks opened, Place& place, Vec2 toward, float range) {
  const Vec2 start = place.at;
  for (int step = 0; static_cast<float>(step) * creep < range; ++step) {
    const float gone = static_cast<float>(step) * creep;
    place.at = start + toward * gone;
    if (in_a_pillar(level, place, 0)) return gone;
    if (wall_clearance(level.cells[place.cell], place.at) >= 0) continue;
    const int beyond = doorway_near(level, opened, place.cell, place.at, 2 * creep);
    if (beyond == none) return gone;
    place.cell = beyond;
  }
  return range;
}

TEST(Walls, StackedFloorsDoNotSeeEachOther) {
  const Level level = two_storeys();
  ASSERT_EQ(level.cells[0].min.plan(), level.cells[2].min.plan());
  Random random(1, Stream::fork);
  for (int trial = 0; trial < 5000; ++trial) {
    const Place below = somewhere(level, 0, random);
    const Place above = trial == 0 ? Place{2, below.at} : somewhere(level, 2, random);
    ASSERT_FALSE(sightline(level, all_open, below, above).clear);
    ASSERT_FALSE(sightline(level, all_open, above, below).clear);
  }
}

TEST(Walls, RaysAndSightAgreeWithMarching) {
  Random random(2, Stream::fork);
  for (const Level& level : buildings()) {
    int through_doors = 0;
    int grazes = 0;  // Marching can step over the very edge of a jamb or pillar.
    constexpr int trials = 1500;
    for (int trial = 0; trial < trials; ++trial) {
      const OpenLocks opened = trial % 4 == 0 ? 0 : all_open;
      const Portal& portal = level.portals[random.below(static_cast<int>(level.portals.size()))];
      const Place from = somewhere(level, portal.cell, random);
      const Place to = somewhere(level, portal.beyond, random);
      const Vec2 toward = unit(to.at - from.at);
      const float range = distance(from.at, to.at);
      Place marched = from;
      Place end;
      const float expected = march(level, opened, marched, toward, range);
      const bool seen = expected == range && marched.cell == to.cell;
      through_doors += seen ? 1 : 0;
      const bool agree =
          std::abs(cast_ray(level, opened, from, toward, range, &end) - expected) < 0.01F &&
          end.cell == marched.cell && sightline(level, opened, from, to).clear == seen &&
          sightline(level, opened, to, from).clear == seen;
      grazes += agree ? 0 : 1;
    }
    EXPECT_GT(through_doors, trials / 10);
    EXPECT_LE(grazes, 2);
  }
}

TEST(Walls, AWalkerChangesCellOnlyThroughAnOpenDoorway) {
  Random random(3, Stream::fork);
  for (const Level& level : buildings()) {
    for (const OpenLocks opened : {OpenLocks{0}, all_open}) {
      Walker walker{level.spots[level.start].place, level.start};
      std::set<int> visited;
      Vec2 step;
      for (int tick = 0; tick < 300'000; ++tick) {
        if (tick % 20 == 0) {
          const float size = random.between(0, longest_step);
          step = narrow(direction(random.between(0, 7))) * size;
        }
        const Place before = walker.place;
        walk(level, opened, walker, step, length(step));
        const Place now = walker.place;
        visited.insert(now.cell);
        const float clearance = wall_clearance(level.cells[now.cell], now.at);
        ASSERT_GE(clearance, 0) << tick;
        ASSERT_FALSE(in_a_pillar(level, now, body_radius - 0.02F)) << tick;
        ASSERT_LE(distance(before.at, now.at), length(step) + body_radius) << tick;
        if (clearance < body_radius - 0.01F) {
          ASSERT_NE(doorway_near(level, opened, now.cell, now.at, body_radius), none) << tick;
        }
        if (now.cell != before.cell) {
          ASSERT_EQ(doorway_near(level, opened, before.cell, now.at, longest_step), now.cell)
              << tick;
        }
      }
      EXPECT_GE(visited.size(), opened == all_open ? 3U : 2U);
      EXPECT_TRUE(opened == all_open || !visited.contains(level.spots[level.exit].place.cell));
    }
  }
}

TEST(Walls, StairsRiseFromSillToSill) {
  const Level level = two_storeys();
  float before = 0;
  for (int step = 0; step <= 40; ++step) {
    const float height = floor_height(level, {1, {11, 2 + static_cast<float>(step) / 10}});
    EXPECT_GE(height, before);
    before = height;
  }
  EXPECT_EQ(floor_height(level, {1, {8.5F, 2}}), 0);
  EXPECT_EQ(floor_height(level, {1, {8.5F, 6}}), 4);
  EXPECT_EQ(floor_height(level, {2, {1, 1}}), 4);
}

TEST(Walls, ThePassageBetweenFloorsIsTheStairs) {
  const Level level = two_storeys();
  const Passage passage = find_passage(level, all_open, 0, 2);
  EXPECT_EQ(level.portals[passage.first].beyond, 1);
  EXPECT_EQ(level.portals[passage.last].beyond, 2);
  EXPECT_EQ(passage.between, 4);
  EXPECT_EQ(find_passage(level, 0, 0, 2).first, none);
}

}  // namespace
}  // namespace wieven::testing
