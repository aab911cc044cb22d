#include <gtest/gtest.h>

#include <map>
#include <set>

#include "core/space/space.hpp"
#include "core/space/walls.hpp"
#include "tests/support/tile_sets.hpp"

namespace wieven::testing {
namespace {

constexpr OpenLocks all_open = ~OpenLocks{0};

const std::vector<Level>& sample_levels() {
  static const std::vector<Level> levels = [] {
    std::vector<Level> made;
    const auto add = [&](const std::string& text, Seed count) {
      const auto set = tile_set_from(text);
      for (Seed seed = 0; seed < count; ++seed) {
        Layout layout = generate_tiles(*set, seed);
        if (layout.ok()) made.push_back(tile_level(*set, std::move(layout)));
      }
    };
    for (const std::string& path : shipped_tile_sets) add(project_text(path), 30);
    for (Seed recipe = 0; recipe < 200; ++recipe) add(random_tile_set(recipe), 1);
    return made;
  }();
  return levels;
}

TEST(Rooms, EveryStripCanBeWalkedStraightWithoutTouchingAnything) {
  for (const Level& level : sample_levels()) {
    for (const Strip& strip : level.strips) {
      const Place to = level.spots[strip.to].place;
      Walker walker{level.spots[strip.from].place, strip.from};
      const int steps = static_cast<int>(distance(walker.place.at, to.at) / 0.2F) + 1;
      const Vec2 step = (to.at - walker.place.at) * (1.0F / static_cast<float>(steps));
      for (int i = 0; i < steps; ++i) {
        const Vec2 wanted = walker.place.at + step;
        walk_with_care(level, all_open, walker, step);
        ASSERT_EQ(walker.place.at, wanted);
      }
      ASSERT_EQ(walker.place.cell, to.cell);
      ASSERT_LT(distance(level.spots[walker.spot].place.at, to.at), 0.01F);
    }
  }
}

TEST(Rooms, EachRoomHasATreeOfStrips) {
  for (const Level& level : sample_levels()) {
    std::vector<int> spots_less_strips(level.cells.size());
    std::set<int> with_ground;
    for (const Spot& spot : level.spots) ++spots_less_strips[spot.place.cell];
    for (const Strip& strip : level.strips) {
      const int cell = level.spots[strip.from].place.cell;
      ASSERT_EQ(strip.portal == none, cell == level.spots[strip.to].place.cell);
      if (strip.portal != none) continue;
      with_ground.insert(cell);
      spots_less_strips[cell] -= strip.from == strip.to ? 0 : 1;
    }
    EXPECT_EQ(spots_less_strips, std::vector(level.cells.size(), 1));
    EXPECT_EQ(with_ground.size(), level.cells.size());
  }
}

TEST(Rooms, ProgressRisesAlongAWalkThatFetchesKeysBeforeLocks) {
  for (const Level& level : sample_levels()) {
    EXPECT_EQ(level.spots[level.start].progress, 0);
    EXPECT_EQ(level.spots[level.exit].progress, 1);
    EXPECT_GE(level.solution_length, level.index.to_exit[level.start] - 0.01F);
    if (level.lock_keys.empty()) {
      EXPECT_NEAR(level.solution_length, level.index.to_exit[level.start], 0.01F);
    }
    std::map<int, int> locks_passed;
    for (int spot = level.start; spot != level.exit; spot = level.index.toward_exit[spot]) {
      const int next = level.index.toward_exit[spot];
      const Way way = *std::ranges::find(level.ways_from(spot), next, &Way::to);
      if (way.lock == none) continue;
      const int kind = level.lock_keys[way.lock];
      const auto fetched = std::ranges::count_if(level.pickups, [&](const Pickup& pickup) {
        const Spot& at = level.spots[pickup.spot];
        return pickup.key == kind && !at.astray && at.progress < level.spots[next].progress;
      });
      EXPECT_GE(fetched, ++locks_passed[kind]);
    }
  }
}

TEST(Rooms, ADeadEndWithoutAKeyIsAstray) {
  const auto set = tile_set_from(project_text("examples/parkour.toml"), {{"flow.loops", "1"}});
  for (Seed seed = 0; seed < 20; ++seed) {
    const Level level = tile_level(*set, generate_tiles(*set, seed));
    EXPECT_EQ(level.barrows.size(), level.cells.size()) << "default barrows";
    for (int i = 0; i < std::ssize(level.spots); ++i) {
      const bool end = level.ways_from(i).size() == 1 && i != level.start && i != level.exit;
      EXPECT_TRUE(!end || level.spots[i].astray);
      EXPECT_FALSE(level.spots[i].astray && std::ranges::any_of(level.ways_from(i), &Way::on_loop));
    }
  }
}

TEST(Rooms, EverythingStandsInItsTileAndFloorsMeetTheSills) {
  for (const Level& level : sample_levels()) {
    const auto inside = [&](Place place) {
      return wall_clearance(level.cells[place.cell], place.at);
    };
    for (const Barrow& barrow : level.barrows) EXPECT_GT(inside(barrow.place), 0);
    for (const Prop& prop : level.props) EXPECT_GT(inside(prop.place), 0);
    for (const Spot& spot : level.spots) EXPECT_GT(inside(spot.place), body_radius);
    for (const Portal& portal : level.portals)
      EXPECT_EQ(floor_height(level, {portal.cell, portal.sill.plan()}), portal.sill.z);
  }
}

TEST(Rooms, PropsKeepTheirCountsAndBlockersStandInUnusedDoors) {
  const auto set = tile_set_from(project_text("sim/presets/crypt.toml"));
  for (Seed seed = 0; seed < 50; ++seed) {
    const Level level = tile_level(*set, generate_tiles(*set, seed));
    const auto statues = std::ranges::count(level.props, "statue", &Prop::name);
    EXPECT_TRUE(statues >= 1 && statues <= 3) << statues;
    for (int cell = 0; cell < std::ssize(level.cells); ++cell) {
      const auto named = [&](const char* name) {
        return std::ranges::count_if(
            level.props, [&](const Prop& p) { return p.place.cell == cell && p.name == name; });
      };
      const std::string& type = level.layout.plan.type_names[level.cells[cell].style];
      EXPECT_TRUE(type != "ossuary" || named("bones") >= 1);
      if (type != "gallery") continue;
      const bool side_door_used = std::ranges::any_of(level.layout.plan.doors, [&](const Door& d) {
        return (d.from == cell && d.from_door == 2) || (d.to == cell && d.to_door == 2);
      });
      EXPECT_EQ(named("rubble"), side_door_used ? 0 : 1);
    }
  }
}

}  // namespace
}  // namespace wieven::testing
