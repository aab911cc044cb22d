// Tile generation, per CPU-second on one thread. Prints JSON. Run it from the project's root.
#ifndef WIEVEN_ROOT
#define WIEVEN_ROOT "."
#endif

#include <fmt/format.h>

#include <ctime>

#include "core/tiles/placement.hpp"
#include "tests/support/tile_sets.hpp"

namespace {

using namespace wieven;
using namespace wieven::testing;

/// Runs `make(seed)`, which gives a number of tiles, for about half a CPU-second.
template <class Make>
std::string measure(const std::string& name, Make make) {
  const std::clock_t start = std::clock();
  double tiles = 0;
  Seed levels = 0;
  for (Seed batch = 1; std::clock() - start < CLOCKS_PER_SEC / 2; batch += batch / 4 + 1) {
    for (Seed i = 0; i < batch; ++i) tiles += static_cast<double>(make(levels++));
  }
  const double time = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  const auto count = static_cast<double>(levels);
  return fmt::format(
      R"(  "{}": {{"levels_per_second": {:.0f}, "tiles_per_second": {:.0f}, "tiles": {:.1f}}})",
      name, count / time, tiles / time, tiles / count);
}

std::string measure_stages(const std::string& name, const TileSet& set) {
  const auto place = [&](Seed seed) { return tiling::place_tiles(set, seed).tiles.size(); };
  const auto lay_out = [&](Seed seed) { return generate_tiles(set, seed).plan.tiles.size(); };
  const auto build = [&](Seed seed) {
    return tile_level(set, generate_tiles(set, seed)).cells.size();
  };
  std::string rows = measure(name + "_placement", place);
  rows += ",\n" + measure(name + "_layout", lay_out);
  return rows + ",\n" + measure(name + "_level", build);
}

}  // namespace

int main() {
  const std::string parkour = project_text(shipped_tile_sets[0]);
  std::string rows;
  // The parkour tiles without bounds, in the same proportions at both sizes.
  for (const int scale : {1, 100}) {
    const auto set = tile_set_from(parkour, {{"bounds", "[]"},
                                             {"flow.main_path", std::to_string(20 * scale)},
                                             {"flow.branches", std::to_string(5 * scale)},
                                             {"flow.branch_depth", "2"},
                                             {"tiles.yellow.limit", std::to_string(4 * scale)}});
    rows += measure_stages(fmt::format("tiles_{}", 30 * scale), *set) + ",\n";
  }
  for (const std::string& path : shipped_tile_sets) {
    rows += measure_stages(std::filesystem::path(path).stem().string(),
                           *tile_set_from(project_text(path)));
    rows += path == shipped_tile_sets.back() ? "" : ",\n";
  }
  fmt::print("{{\n{}\n}}\n", rows);
}
