#include <gtest/gtest.h>

#include "core/base/errors.hpp"
#include "tests/support/tile_sets.hpp"

namespace wieven::testing {
namespace {

std::string problems_of(const std::string& text, const Edits& changes = {}) {
  try {
    tile_set_from(text, changes);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(TileReading, EveryProblemComesAtOnceWithItsLine) {
  const std::string problems = problems_of(R"([flow]
start = "gat"
goal = "gate"
[[tiles]]
id = "gate"
size = [6, 6, 4]
repeat = "max_total"
doors = [{ at = [5, 3, 0], facing = "east" },
  { at = [0.5, 0, 0], facing = "south" },
  { at = [3, 6, 3], facing = "north" }]
barrows = [[7, 1]]
wieght = 2
[[bounds]]
shape = "polygon"
points = [[0, 0], [9, 9], [9, 0], [0, 9]]
[[bounds]]
shape = "cilinder"
at = [0, 0]
radius = 3
[[locks]]
id = "iron"
depth = [0.9, 0.1]
)");
  const Texts expected{
      R"(line 2: flow.start names "gat", which is no tile's id or tag; the nearest is "gate")",
      "line 7: tiles.gate.repeat is \"max_total\", which needs a limit",
      "line 8: tiles.gate.doors.0.at is not in the east wall, where x = 6",
      "line 9: tiles.gate.doors.1.at puts a door 2 m wide past the end",
      "line 10: tiles.gate.doors.2.at leaves less than 2 m",
      "line 11: tiles.gate.barrows has [7, 1] outside the tile",
      "line 12: tiles.gate.wieght is not",
      "line 15: bounds.0.points make an outline that crosses itself",
      "line 17: bounds.1.shape is \"cilinder\"",
      "line 22: locks.iron.depth must be [least, most]"};
  for (const std::string& part : expected)
    EXPECT_NE(problems.find("set.toml, " + part), std::string::npos) << part << "\n" << problems;
  EXPECT_EQ(std::ranges::count(problems, '\n') + 1, std::ssize(expected)) << problems;
}

TEST(TileReading, WhatCannotBeWalkedOrBuiltIsRefused) {
  const std::string parkour = project_text("examples/parkour.toml");
  const auto refuses = [&](const char* address, const char* value, const char* cause) {
    const std::string problems = problems_of(parkour, {{address, value}});
    EXPECT_NE(problems.find(cause), std::string::npos) << address << ": " << problems;
  };
  refuses("tiles.red.pillars", "[{ at = [1, 2] }]", "in the way of door 0");
  refuses("tiles.red.pillars", "[{ at = [6, 0.9] }, { at = [5.9, 2] }, { at = [5.8, 3.1] }]",
          "leave no way");
  refuses("tiles.red.pickups", "[{ at = [0.1, 0.1] }]", "of a wall or pillar");
  refuses("tiles.red.doors", "[]", "at least one door");
  refuses("tiles.red.doors.1.facing", "up", "one of \"east\"");
  refuses("tiles.gate.doors",
          R"([{ at = [6, 3, 0], facing = "east" }, { at = [6, 4, 2], facing = "east" }])",
          "overlaps another door");
  refuses("tiles.red.size", "[8, 4, nan]", "list of 3 numbers");
  refuses("tiles", "[]", "at least one tile");
  refuses("flow.line", R"([{ archetypes = "wing" }])", "no archetype's id");
  refuses("flow.branches", "10000", "a level holds at most");
  refuses("bounds.0.max", "[0, 21, 4]", "greater than min");
  refuses("props", R"([{ id = "urn", count = 1 }])", "no prop of any tile");
  refuses("locks", R"([{ id = "a", count = 40 }, { id = "b", count = 40 }])", "at most 64");
}

TEST(TileReading, EveryFlowValueAtTheEndsOfItsRangeGivesALevelOrAReason) {
  const std::string text = project_text("sim/presets/crypt.toml");
  std::vector<Setting> settings;
  tile_set_from(text, {}, &settings);
  int tried = 0;
  for (const Setting& setting : settings) {
    const Parameter& row = *setting.parameter;
    const bool ours_to_try =
        !setting.address.starts_with("tiles.") || setting.address.starts_with("tiles.chamber.");
    if (!ours_to_try || row.bounds.min == row.bounds.max) continue;
    for (const double end : {row.bounds.min, row.bounds.max}) {
      const Node value =
          row.length > 0 ? Node::list(std::vector(row.length, Node(end))) : Node(end);
      const Edits changes{{setting.address, show(value)}, {"flow.search_limit", "20000"}};
      std::shared_ptr<const TileSet> set;
      try {
        set = tile_set_from(text, changes);
      } catch (const InputError&) {
        continue;
      }
      ++tried;
      hopeless_cases(*set);
      const Layout layout = generate_tiles(*set, 1);
      EXPECT_EQ(layout.ok(), layout.explanation.empty()) << setting.address;
      if (layout.ok()) tile_level(*set, layout);
    }
  }
  EXPECT_GT(tried, 80);
}

}  // namespace
}  // namespace wieven::testing
