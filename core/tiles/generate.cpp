// From a placement to a Layout: names, metres, the graph, and the story of a failure.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "core/tiles/placement.hpp"

namespace wieven {

namespace {

using namespace tiling;

/// "overlap 12, repeat 3": the counts that are not 0, greatest first.
template <class Enum, std::size_t size>
std::string ranking(const std::array<int, size>& counts, std::string_view form) {
  std::array<std::size_t, size> order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return counts[i]; });
  Texts parts;
  for (const std::size_t i : order) {
    if (counts[i] > 0)
      parts.push_back(fmt::format(fmt::runtime(form), names_of(Enum{})[i], counts[i]));
  }
  return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string explain(const TileSet& set, const Placement& placement) {
  std::string text =
      placement.failure == Failure::search_limit
          ? fmt::format("No layout within flow.search_limit = {} steps.", set.flow.search_limit)
          : fmt::format("No layout in flow.attempts = {} attempts.", set.flow.attempts);
  text += fmt::format(" Attempts failed: {}. Placements rejected, by rule: {}.",
                      ranking<Stage>(placement.failures, "{1} while {0}"),
                      ranking<Rejection>(placement.counts.rejections.by_rule, "{0} {1}"));
  if (placement.furthest > 0 && placement.furthest < set.flow.main_path.low) {
    text += fmt::format(" The main path reached {} tiles of the {} that it needs.",
                        placement.furthest, set.flow.main_path.low);
  }
  if (const Impasse impasse = placement.impasse; impasse.times > 0) {
    const TileType& type = set.types[impasse.type];
    const DoorType& door = type.doors[impasse.door];
    text += fmt::format(
        " Nothing fitted most often ({} times) at door {} of tile \"{}\" ({}, socket "
        "\"{}\").",
        impasse.times, impasse.door, type.id, name_of(door.facing), door.socket);
  }
  return text;
}

Door door_between(const TileSet& set, const Placement& placement, Opening from, Opening to) {
  const Placed& tile = placement.tiles[from.tile];
  const TileType& type = set.types[tile.type];
  const Gate& gate = type.poses[tile.turns].gates[from.door];
  const DoorType& near = type.doors[from.door];
  const DoorType& far = set.types[placement.tiles[to.tile].type].doors[to.door];
  return {.from = from.tile,
          .to = to.tile,
          .sill = metres(tile.box.min + gate.at),
          .facing = gate.facing,
          .width = std::min(near.width, far.width),
          .height = std::min(near.height, far.height),
          .from_door = from.door,
          .to_door = to.door};
}

void fill_plan(const TileSet& set, const Placement& placement, TilePlan& plan) {
  plan.tiles.reserve(placement.tiles.size());
  plan.doors.reserve(placement.tiles.size() + placement.joins.size());
  for (int i = 0; i < std::ssize(placement.tiles); ++i) {
    const Placed& tile = placement.tiles[i];
    plan.tiles.push_back({tile.type, metres(tile.box.min), metres(tile.box.max),
                          i < placement.counts.main_path, tile.turns, tile.branch});
    if (tile.key != none) plan.keys.push_back({i, tile.key});
    if (i == 0) continue;
    plan.doors.push_back(door_between(set, placement, tile.parent, {i, tile.entry}));
    plan.doors.back().key = tile.lock;
  }
  for (const Join& join : placement.joins)
    plan.doors.push_back(door_between(set, placement, join.from, join.to));
}

std::shared_ptr<const World> world_of(const TileSet& set, const TilePlan& plan) {
  auto world = std::make_shared<World>();
  world->waypoints.reserve(plan.tiles.size());
  world->areas.reserve(plan.tiles.size());
  world->links.reserve(2 * plan.doors.size());
  for (const Tile& tile : plan.tiles) {
    const int index = world->size();
    std::string id = set.types[tile.type].id + '_' + std::to_string(index);
    world->waypoints.push_back(
        {id, (widen(tile.min.plan()) + widen(tile.max.plan())) * 0.5, index});
    world->areas.push_back({std::move(id), {}, set.types[tile.type].mood});
  }
  for (const Door& door : plan.doors) {
    world->links.push_back({door.from, door.to});
    world->links.push_back({door.to, door.from});
  }
  if (!plan.tiles.empty()) world->exit = plan.counts.main_path - 1;
  index_world(*world);
  return world;
}

}  // namespace

Layout generate_tiles(const TileSet& set, Seed seed) {
  const Placement placement = place_tiles(set, seed);
  Layout layout{.seed = seed, .failure = placement.failure};
  TilePlan& plan = layout.plan;
  plan.type_names.reserve(set.types.size());
  for (const TileType& type : set.types) plan.type_names.push_back(type.id);
  for (const LockKind& kind : set.locks) plan.key_names.push_back(kind.id);
  plan.bounds = set.confines.outlines;
  plan.counts = placement.counts;
  fill_plan(set, placement, plan);
  layout.world = world_of(set, plan);
  layout.route.resize(plan.counts.main_path);
  std::iota(layout.route.begin(), layout.route.end(), 0);
  if (!layout.ok()) layout.explanation = explain(set, placement);
  return layout;
}

}  // namespace wieven
