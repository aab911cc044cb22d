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
  a("turns", tile.turns, "Quarter turns anticlockwise.");
  a("branch", tile.branch, "Which branch it belongs to, or -1.");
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
  a("from_door", door.from_door, "Which door of its type `from` uses.");
  a("to_door", door.to_door, "Which door of its type `to` uses.");
}

template <class Archive>
void fields(Archive& a, Outline& outline) {
  a("corners", outline.corners, "The shape seen from above.");
  a("low", outline.low, "The z of its bottom.");
  a("high", outline.high, "The z of its top.");
  a("keep_out", outline.keep_out, "Whether tiles stay out of it, not in it.");
}

template <class Archive>
void fields(Archive& a, Rejections& rejections) {
  for (int rule = 0; rule < count_of<Rejection>; ++rule) {
    const std::string name(names_of(Rejection{})[rule]);
    a(name.c_str(), rejections.by_rule[rule], "Placements that this rule refused.");
  }
}

template <class Archive>
void fields(Archive& a, TileCounts& counts) {
  a("by_type", counts.by_type, "Tiles of each of type_names.");
  a("main_path", counts.main_path, "Tiles on the main path.");
  a("branches", counts.branches, "Branches.");
  a("dead_ends", counts.dead_ends, "Tiles with one doorway, other than the start and the goal.");
  a("loops", counts.loops, "Independent loops.");
  a("locks", counts.locks, "Locked doorways.");
  a("retries", counts.retries, "Fresh starts that generation took.");
  a("backtracks", counts.backtracks, "Tiles that it took back.");
  a("rejections", counts.rejections, "By rule, over all attempts.");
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
  a("bounds", plan.bounds, "The shapes that the tiles had to keep within, or out of.");
  a("counts", plan.counts, "What generation made, and what it took.");
}

/// Whether every index in a plan that was read from a file points at something.
inline bool is_sound(const TilePlan& plan) {
  const auto in = [](int index, const auto& list) {
    return index >= 0 && index < std::ssize(list);
  };
  return plan.counts.by_type.size() == plan.type_names.size() &&
         std::ranges::all_of(plan.tiles,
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
