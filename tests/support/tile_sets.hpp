// Tile sets for tests and benchmarks: from text, from the project's files, and at random.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/base/files.hpp"
#include "core/level/rooms.hpp"
#include "tests/support/paths.hpp"

namespace wieven::testing {

/// New values by address, each as TOML.
using Edits = std::vector<std::pair<std::string, std::string>>;

/// Reads the tile set of a scenario's text, and nothing else of it.
inline std::shared_ptr<const TileSet> tile_set_from(const std::string& text,
                                                    const Edits& changes = {},
                                                    std::vector<Setting>* settings = nullptr) {
  Node root = parse_toml(text, "set.toml");
  std::erase_if(root.items, [](const Node& entry) {
    const Texts ours{"flow", "tiles", "archetypes", "inject", "locks", "props", "bounds"};
    return std::ranges::count(ours, entry.key) == 0;
  });
  for (const auto& [address, value] : changes) set_at(root, address, parse_value(value));
  Reading reading(root, "set.toml");
  auto set = read_tile_set(Reader(reading));
  std::vector<Setting> read = reading.finish();
  if (settings != nullptr) *settings = std::move(read);
  return set;
}

/// `path` is from the project's root.
inline std::string project_text(const std::string& path) {
  return read_file(in_project(path.c_str()), limits::scenario_bytes);
}

inline const Texts shipped_tile_sets{"examples/parkour.toml", "sim/presets/crypt.toml",
                                     "sim/presets/tower.toml"};

inline Level tile_level(const TileSet& set, Layout layout) {
  Level level{.layout = std::move(layout)};
  build_rooms(set, level);
  index_level(level);
  return level;
}

/// A scenario's text that uses the generator's features in a random mix. Many cannot generate.
std::string random_tile_set(Seed seed);

}  // namespace wieven::testing
