#include "sim/scenario/generators.hpp"

#include "core/level/rooms.hpp"
#include "core/trail/route.hpp"

namespace wieven {

Generator read_generator(const Reader& root) {
  static const Table<Generator> table{
      parameter(&Generator::kind, "generator", "trail", "A forest trail, or a dungeon of tiles."),
  };
  Generator generator;
  root.read(table, generator);
  if (generator.kind == GeneratorKind::tiles) {
    for (const char* prefix : {"world.", "route.", "forest."})
      root.belongs_elsewhere(prefix, "is for trails, and this scenario has tiles");
    generator.tiles = read_tile_set(root);
    return generator;
  }
  for (const char* prefix : {"flow.", "tiles.", "bounds"})
    root.belongs_elsewhere(prefix, "is for tile levels, and this scenario is a trail");
  if (root.has("tiles") && !root.has("generator")) {
    root.problem("tiles", "need the line generator = \"tiles\" at the top of the file");
    read_tile_set(root);
  }
  const Reader world = root.section("world");
  if (world.has("waypoints")) {
    for (const auto& row : world_parameters())
      world.belongs_elsewhere(row.parameter.name,
                              "is for generated worlds, and this one is written out");
    generator.written_world = read_world(world);
  } else {
    world.read(world_parameters(), generator.world);
  }
  root.section("route").read(route_parameters(), generator.route);
  root.section("forest").read(forest_parameters(), generator.forest);
  return generator;
}

Layout lay_out(const Generator& generator, Seed seed) {
  if (generator.tiles) return generate_tiles(*generator.tiles, seed);
  return walk_route(
      generator.written_world ? generator.written_world : generate_world(generator.world, seed),
      generator.route, seed);
}

Level build(const Generator& generator, Layout layout) {
  if (!layout.ok()) throw GenerationError(std::move(layout));
  Level level{std::move(layout)};
  if (generator.tiles) {
    build_rooms(*generator.tiles, level);
  } else {
    build_forest(generator.forest, level);
  }
  index_level(level);
  return level;
}

std::vector<std::string> check(const Generator& generator) {
  if (generator.tiles) return hopeless_cases(*generator.tiles);
  if (!generator.written_world) return {};
  const std::string why = why_no_route(*generator.written_world, generator.route);
  if (why.empty()) return {};
  return {"no route: " + why};
}

}  // namespace wieven
