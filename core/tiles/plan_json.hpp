// A TilePlan in the level file.
#pragma once

#include "core/base/archive.hpp"
#include "core/tiles/plan.hpp"

namespace wieven {

template <class Archive>
void fields(Archive& a, Tile& tile) {
  a("type", tile.type, "Index into type_names.");
  a("min", tile.min, "Its lowest south-west corner.");
  a("max", tile.max, "Its highest north-east corner.");
  a("main_path", tile.main_path, "Whether it is on the main path.");
}

template <class Archive>
void fields(Archive& a, Door& door) {
  a("from", door.from, "A tile.");
  a("to", door.to, "A tile.");
  a("sill", door.sill, "The middle of the threshold.");
  a("facing", door.facing, "Out of `from`.");
  a("width", door.width, "Metres.");
  a("height", door.height, "Metres.");
  a("key", door.key, "The kind of key that its lock spends, or -1.");
}

template <class Archive>
void fields(Archive& a, PlacedKey& key) {
  a("tile", key.tile, "The tile that it lies in.");
  a("key", key.key, "Index into key_names.");
}

template <class Archive>
void fields(Archive& a, TilePlan& plan) {
  a("type_names", plan.type_names, "The ids of the tile types.");
  a("key_names", plan.key_names, "The kinds of key.");
  a("tiles", plan.tiles, "Tile i is cell i and waypoint i.");
  a("doors", plan.doors, "The doorways that join tiles.");
  a("keys", plan.keys, "Where the keys lie.");
}

/// Whether every index in a plan that was read from a file points at something.
inline bool is_sound(const TilePlan& plan) {
  const auto in = [](int index, const auto& list) {
    return index >= 0 && index < std::ssize(list);
  };
  return std::ranges::all_of(plan.tiles,
                             [&](const Tile& t) { return in(t.type, plan.type_names); }) &&
         std::ranges::all_of(plan.doors,
                             [&](const Door& d) {
                               return in(d.from, plan.tiles) && in(d.to, plan.tiles) &&
                                      (d.key == none || in(d.key, plan.key_names));
                             }) &&
         std::ranges::all_of(plan.keys, [&](const PlacedKey& k) {
           return in(k.tile, plan.tiles) && in(k.key, plan.key_names);
         });
}

}  // namespace wieven
