#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "core/tiles/placement.hpp"
#include "tests/support/tile_checker.hpp"
#include "tests/support/tile_sets.hpp"

namespace wieven::testing {
namespace {

using Faults = std::set<std::string>;

std::string parkour() { return project_text("examples/parkour.toml"); }

std::uint64_t fingerprint(const tiling::Placement& placement) {
  std::uint64_t hash = 0;
  for (const tiling::Placed& tile : placement.tiles) {
    for (const int value : {tile.type, tile.box.min.x, tile.box.min.y, tile.box.min.z})
      hash = combine(hash, static_cast<std::uint64_t>(value));
  }
  return hash;
}

/// The share of `type` among the tiles that `counts` picks, over some levels.
double share_of(const TileSet& set, const std::string& type,
                const std::function<bool(const TilePlan&, int)>& counts) {
  double all = 0;
  double those = 0;
  for (Seed seed = 0; seed < 300; ++seed) {
    const TilePlan plan = generate_tiles(set, seed).plan;
    for (int i = 0; i < std::ssize(plan.tiles); ++i) {
      if (!counts(plan, i)) continue;
      ++all;
      those += plan.type_names[plan.tiles[i].type] == type ? 1 : 0;
    }
  }
  return those / all;
}

const char* const corridors = R"(
flow = { start = "end", goal = "end", main_path = 22 }
tiles = [
  { id = "end", size = [4, 4, 3], doors = [{ at = [4, 2, 0], facing = "east" }] },
  { id = "a", size = [4, 4, 3], weight = 3, doors = [
    { at = [4, 2, 0], facing = "east" }, { at = [0, 2, 0], facing = "west" }] },
  { id = "b", size = [4, 4, 3], doors = [
    { at = [4, 2, 0], facing = "east" }, { at = [0, 2, 0], facing = "west" }] },
])";

TEST(Tiles, LevelsFromRandomSetsKeepEveryRule) {
  std::map<std::string, int> seen;
  for (Seed recipe = 0; recipe < 1200; ++recipe) {
    const std::string text = random_tile_set(recipe);
    const auto set = tile_set_from(text);
    const Node scenario = parse_toml(text, "random");
    for (Seed seed = 0; seed < 6; ++seed) {
      const Layout layout = generate_tiles(*set, seed);
      if (!layout.ok()) break;
      const TilePlan& plan = layout.plan;
      ASSERT_EQ(faults_of(scenario, plan), Faults{}) << "seed " << seed << " of\n" << text;
      ++seen["levels"];
      seen["loops"] += plan.counts.loops > 0 ? 1 : 0;
      seen["locks"] += plan.counts.locks > 1 ? 1 : 0;
      seen["bounds"] += plan.bounds.empty() ? 0 : 1;
      seen["restarts"] += plan.counts.retries > 0 ? 1 : 0;
      // A door that nothing fits is only a waste; any other finding rules a level out.
      for (const std::string& finding : seed == 0 ? hopeless_cases(*set) : Texts{})
        ASSERT_TRUE(finding.starts_with("nothing fits")) << finding << "\n" << text;
    }
  }
  EXPECT_GE(seen["levels"], 3000);
  for (const auto& [feature, levels] : seen) {
    EXPECT_GE(levels, 500) << feature;
    RecordProperty(feature, levels);
  }
}

TEST(Tiles, TheCheckerSeesEachFault) {
  const std::string text = project_text("sim/presets/crypt.toml");
  const TilePlan good = generate_tiles(*tile_set_from(text), 1).plan;
  const auto finds = [&](
                         const char* fault, const Edits& rules,
                         const std::function<void(TilePlan&)>& spoil = [](TilePlan&) {}) {
    Node scenario = parse_toml(text, "crypt");
    for (const auto& [address, value] : rules) set_at(scenario, address, parse_value(value));
    TilePlan plan = good;
    spoil(plan);
    EXPECT_TRUE(faults_of(scenario, plan).contains(fault)) << fault;
  };
  finds("overlap", {}, [](TilePlan& plan) { plan.tiles[0].max.x += 0.01F; });
  finds("misaligned door", {}, [](TilePlan& plan) { plan.doors[3].sill.z += 0.01F; });
  finds("cut off", {}, [](TilePlan& plan) { plan.doors.erase(plan.doors.begin()); });
  finds("stranded", {}, [](TilePlan& plan) { plan.keys[0].tile = plan.counts.main_path - 1; });
  finds("bounds", {{"bounds", R"([{ shape = "cylinder", at = [0, 0], radius = 20 }])"}});
  finds("keep out", {{"bounds", "[{ min = [1, 1, 1], max = [7, 7, 7], keep_out = true }]"}});
  finds("total", {{"tiles.gallery.repeat", "once"}});
  finds("row", {{"tiles.gallery.limit", "0"}});
  finds("required tile", {{"inject.0.count", "2"}});
  finds("loops", {{"flow.loops", "20"}});
  finds("branches", {{"flow.branches", "20"}});
  finds("dead ends", {{"flow.max_dead_ends", "0"}});
  // One key, and a second lock that it can be wasted on.
  finds("stranded", {}, [](TilePlan& plan) {
    const auto lock = std::ranges::find(plan.doors, 0, &Door::key);
    plan.keys[0].tile = 0;
    std::ranges::find_if(plan.doors, [&](const Door& door) {
      const auto touches = [&](const Door& d) { return d.from == door.to || d.to == door.to; };
      return door.from <= lock->from && door.to >= plan.counts.main_path &&
             std::ranges::count_if(plan.doors, touches) == 1;
    })->key = 0;
  });
}

TEST(Tiles, ShippedSetsGenerateAndVary) {
  for (const std::string& path : shipped_tile_sets) {
    const auto set = tile_set_from(project_text(path));
    const Node scenario = parse_toml(project_text(path), path);
    EXPECT_EQ(hopeless_cases(*set), Texts{}) << path;
    std::set<std::uint64_t> layouts;
    int failures = 0;
    for (Seed seed = 0; seed < 5000; ++seed) {
      const tiling::Placement placement = tiling::place_tiles(*set, seed);
      failures += placement.failure == Failure::nothing ? 0 : 1;
      if (seed < 1000) layouts.insert(fingerprint(placement));
      if (seed < 100) {
        ASSERT_EQ(faults_of(scenario, generate_tiles(*set, seed).plan), Faults{}) << path << seed;
      }
    }
    EXPECT_LE(failures, 5) << path;
    EXPECT_GE(layouts.size(), 990U) << path;
  }
}

TEST(Tiles, ASeedGivesOneLevelWhateverCameBefore) {
  const auto set = tile_set_from(project_text("sim/presets/crypt.toml"));
  const auto first = fingerprint(tiling::place_tiles(*set, 7));
  EXPECT_NE(fingerprint(tiling::place_tiles(*set, 8)), first);
  EXPECT_EQ(fingerprint(tiling::place_tiles(*set, 7)), first);
}

TEST(Tiles, ThousandsOfTilesKeepEveryRule) {
  const Edits changes{
      {"bounds", "[]"}, {"flow.main_path", "1800"}, {"flow.branches", "500"}, {"flow.loops", "20"}};
  const Layout layout = generate_tiles(*tile_set_from(parkour(), changes), 3);
  ASSERT_TRUE(layout.ok()) << layout.explanation;
  Node scenario = parse_toml(parkour(), "parkour");
  for (const auto& [address, value] : changes) set_at(scenario, address, parse_value(value));
  EXPECT_EQ(faults_of(scenario, layout.plan), Faults{});
}

TEST(Tiles, WeightsAndDepthCurvesSetTheMix) {
  const auto inner = [](const TilePlan&, int i) { return i > 0 && i < 21; };
  EXPECT_NEAR(share_of(*tile_set_from(corridors), "a", inner), 0.75, 0.02);
  EXPECT_NEAR(share_of(*tile_set_from(corridors, {{"tiles.b.main_weight", "3"}}), "a", inner), 0.5,
              0.02);
  const auto curved = tile_set_from(corridors, {{"tiles.a.depth_curve", "[0, 0, 1]"}});
  EXPECT_EQ(share_of(*curved, "a", [](const TilePlan&, int i) { return i <= 10; }), 0);
  EXPECT_GT(share_of(*curved, "a", [](const TilePlan&, int i) { return i == 20; }), 0.6);
  const auto aside = tile_set_from(parkour(), {{"tiles.red.branch_weight", "0"}});
  EXPECT_EQ(share_of(*aside, "red", [](const TilePlan& p, int i) { return !p.tiles[i].main_path; }),
            0);
}

TEST(Tiles, ALimitOfZeroOrLessMeansNever) {
  const auto any = [](const TilePlan&, int) { return true; };
  EXPECT_EQ(share_of(*tile_set_from(parkour(), {{"tiles.red.limit", "0"}}), "red", any), 0);
  EXPECT_EQ(share_of(*tile_set_from(parkour(), {{"tiles.yellow.limit", "-2"}}), "yellow", any), 0);
}

TEST(Tiles, ARowMayBeAsLongAsItsLimit) {
  const auto set = tile_set_from(corridors, {{"tiles.a.repeat", "max_in_row"},
                                             {"tiles.a.limit", "4"},
                                             {"tiles.a.weight", "1e6"},
                                             {"tiles.b.weight", "0.001"}});
  EXPECT_EQ(generate_tiles(*set, 1).plan.counts.by_type, (std::vector{2, 16, 4}));
}

TEST(Tiles, ArchetypesTakeTheirShareOfTheLine) {
  const auto set = tile_set_from(
      corridors, {{"archetypes", R"([{ id = "x", tiles = "a" }, { id = "y", tiles = "b" }])"},
                  {"flow.line", R"([{ archetypes = "y" }, { archetypes = "x", length = 3 }])"}});
  const TilePlan plan = generate_tiles(*set, 1).plan;
  for (int i = 1; i <= 20; ++i) EXPECT_EQ(plan.tiles[i].type, i <= 5 ? 2 : 1) << i;
}

TEST(Tiles, AnOptionalTileComesAsOftenAsAsked) {
  const auto set = tile_set_from(
      corridors, {{"inject", R"([{ tiles = "b", required = false, chance = 0.3 }])"}});
  EXPECT_NEAR(share_of(*set, "b", [](const TilePlan&, int) { return true; }) * 22, 0.3, 0.08);
}

TEST(Tiles, AcceptedPairsAreTheOnlyOnes) {
  const auto set =
      tile_set_from(corridors, {{"flow.pair_rule", "accept"},
                                {"flow.pairs", R"([{ tiles = ["end", "b"], with = "a" }])"},
                                {"flow.main_path", "7"}});
  EXPECT_EQ(generate_tiles(*set, 1).plan.counts.by_type, (std::vector{2, 3, 2}));
}

TEST(Tiles, StraighteningTakesTheDoorAhead) {
  const auto set = tile_set_from(parkour(), {{"bounds", "[]"},
                                             {"flow.straighten", "1"},
                                             {"flow.tiles", "yellow"},
                                             {"tiles.yellow.limit", "99"}});
  const TilePlan plan = generate_tiles(*set, 1).plan;
  for (int i = 0; i + 1 < plan.counts.main_path; ++i) EXPECT_EQ(plan.doors[i].facing, Facing::east);
}

TEST(Tiles, NoDeadEndsClosesEveryBranch) {
  const auto set = tile_set_from(parkour(), {{"flow.max_dead_ends", "0"}, {"bounds", "[]"}});
  for (Seed seed = 0; seed < 20; ++seed) {
    const Layout layout = generate_tiles(*set, seed);
    ASSERT_TRUE(layout.ok()) << layout.explanation;
    EXPECT_EQ(layout.plan.counts.dead_ends, 0);
    EXPECT_GE(layout.plan.counts.loops, 3);
  }
}

TEST(Tiles, AFailureNamesRuleCountTileAndDoor) {
  const Edits short_plot{{"bounds", "[{ min = [0, 0, 0], max = [20, 4, 3] }]"},
                         {"flow.tiles", "a"}};
  const Layout layout = generate_tiles(*tile_set_from(corridors, short_plot), 1);
  EXPECT_EQ(layout.failure, Failure::no_fit);
  const int refused = layout.plan.counts.rejections[Rejection::bounds];
  for (const std::string& part : Texts{"bounds " + std::to_string(refused), "laying the main path",
                                       "reached 5 tiles of the 22", "of tile \"a\"", "at door "})
    EXPECT_NE(layout.explanation.find(part), std::string::npos)
        << part << ": " << layout.explanation;

  const Layout cut = generate_tiles(*tile_set_from(corridors, {{"flow.search_limit", "10"}}), 1);
  EXPECT_EQ(cut.failure, Failure::search_limit);
  EXPECT_TRUE(cut.plan.tiles.empty());
}

TEST(Tiles, HopelessCasesAreFoundUpFront) {
  const auto says = [](const Edits& changes, const std::string& part) {
    std::string all;
    for (const auto& finding : hopeless_cases(*tile_set_from(corridors, changes))) all += finding;
    EXPECT_NE(all.find(part), std::string::npos) << part << ": " << all;
  };
  EXPECT_EQ(hopeless_cases(*tile_set_from(corridors)), Texts{});
  says({{"tiles.end.doors.0.socket", "arch"}}, "no chain of fitting doors");
  says({{"tiles.b.doors.1.socket", "arch"}, {"tiles.b.repeat", "once"}}, "door 1 of \"b\"");
  says({{"tiles.a.repeat", "once"}, {"tiles.b.repeat", "max_in_row"}, {"tiles.b.limit", "4"}},
       "needs 20 tiles between start and goal, but the repeat limits of those that fit there allow "
       "9");
  says({{"bounds", "[{ min = [1, 0, 0], max = [99, 9, 9] }]"}}, "outside the bounds");
  says({{"tiles.end.repeat", "once"}}, "flow.goal needs 2");
  says({{"flow.branches", "1"}}, "need a spare door");
  says({{"inject", R"([{ tiles = "end" }])"}}, "no way through");
  says({{"inject", R"([{ tiles = "a", count = 21 }])"}}, "20 places");
}

}  // namespace
}  // namespace wieven::testing
