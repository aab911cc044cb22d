// The one place that asks which generator a scenario uses.
#pragma once

#include "core/level/forest.hpp"
#include "core/parameters/reader.hpp"
#include "core/trail/walk.hpp"
#include "core/trail/worlds.hpp"

namespace wieven {

struct TileSet;

enum class GeneratorKind : std::uint8_t { trail, tiles };
constexpr auto names_of(GeneratorKind) { return words("trail", "tiles"); }

struct Generator {
  GeneratorKind kind = GeneratorKind::trail;
  RouteRules route;
  WorldRules world;
  ForestRules forest;
  std::shared_ptr<const World> written_world;  ///< Null when each seed has a world of its own.
  std::shared_ptr<const TileSet> tiles;
};

Generator read_generator(const Reader& root);

/// A failure is in the layout, not thrown.
Layout lay_out(const Generator& generator, Seed seed);

/// Throws GenerationError if the layout is a failure.
Level build(const Generator& generator, Layout layout);

/// Why no seed can give a level, or why a part can never be used; found without generating any.
std::vector<std::string> check(const Generator& generator);

}  // namespace wieven
