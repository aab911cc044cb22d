#include "core/level/rooms.hpp"

#include <algorithm>

#include "core/level/network.hpp"
#include "core/level/solution.hpp"
#include "core/tiles/site.hpp"

namespace wieven {

namespace {

using namespace tiling;

constexpr float strip_radius = 1;
constexpr double prop_inset = 0.3;  ///< Metres from a door's sill to its blocker or frame.

class Builder {
 public:
  Builder(const TileSet& set, Level& level)
      : set_(set),
        plan_(level.layout.plan),
        level_(level),
        random_(level.layout.seed, Stream::rooms),
        counted_(set.props.size()) {}

  void build() {
    constexpr std::size_t spots_per_tile = 5;
    level_.cells.reserve(plan_.tiles.size());
    level_.sections.reserve(plan_.tiles.size());
    level_.spots.reserve(spots_per_tile * plan_.tiles.size());
    level_.strips.reserve(spots_per_tile * plan_.tiles.size());
    hubs_.reserve(plan_.tiles.size());
    group_doorways();
    for (int tile = 0; tile < std::ssize(plan_.tiles); ++tile) add_room(tile);
    join_rooms();
    add_counted_props();
    add_pickups();
    level_.start = hubs_[level_.layout.world->start];
    level_.exit = hubs_[level_.layout.world->exit];
    index_network(level_);
    mark_solution(level_);
  }

 private:
  /// One side of one of the plan's doors.
  struct Side {
    int door = 0;
    bool near = false;  ///< In the tile `from`.
  };
  struct Doorway {
    int lock = none;
    int portal = 0;
    std::array<int, 2> spots{};
  };

  void group_doorways() {
    std::vector<std::pair<int, Side>> sides;
    sides.reserve(2 * plan_.doors.size());
    doorways_.resize(plan_.doors.size());
    for (int i = 0; i < std::ssize(plan_.doors); ++i) {
      const Door& door = plan_.doors[i];
      sides.emplace_back(door.from, Side{i, true});
      sides.emplace_back(door.to, Side{i, false});
      if (door.key == none) continue;
      doorways_[i].lock = static_cast<int>(level_.lock_keys.size());
      level_.lock_keys.push_back(door.key);
    }
    group(static_cast<int>(plan_.tiles.size()), sides, tile_sides_, sides_);
    level_.portals.reserve(sides.size());
  }

  const TileType& type_of(int tile) const { return set_.types[plan_.tiles[tile].type]; }

  Place place_of(int index, Point own) const {
    const Tile& tile = plan_.tiles[index];
    return {index, narrow(widen(tile.min.plan()) + type_of(index).turned_point(own, tile.turns))};
  }

  /// The spot for a stop of the room being built, joined to the hub.
  int spot_for(int tile, int index) {
    if (spots_[index] != none) return spots_[index];
    const Stop& stop = type_of(tile).interior.stops[index];
    const int spot = spots_[index] = static_cast<int>(level_.spots.size());
    level_.spots.push_back({.place = place_of(tile, stop.at), .section = tile, .area = tile});
    const int inner = stop.toward_hub == none ? spot : spot_for(tile, stop.toward_hub);
    if (inner != spot) level_.strips.push_back({inner, spot, strip_radius});
    return spot;
  }

  void add_room(int index) {
    const Tile& tile = plan_.tiles[index];
    const TileType& type = type_of(index);
    const Slice pillars{static_cast<int>(level_.obstacles.size()),
                        static_cast<int>(type.pillars.size())};
    level_.cells.push_back({tile.min, tile.max, true, tile.type, tile_sides_[index], pillars});
    for (const Pillar& pillar : type.pillars)
      level_.obstacles.push_back(
          {place_of(index, pillar.at).at, static_cast<float>(pillar.radius)});
    for (const Point barrow : type.barrows)
      level_.barrows.push_back({place_of(index, barrow), index});

    spots_.assign(type.interior.stops.size(), none);
    const std::size_t strips = level_.strips.size();
    hubs_.push_back(spot_for(index, 0));
    level_.sections.push_back({tile.min, tile.max, hubs_.back()});
    add_doors(index);
    for (std::size_t i = 0; i < type.pickups.size(); ++i) {
      if (random_.chance(type.pickups[i].chance))
        health_.push_back(spot_for(index, type.interior.pickup_stops[i]));
    }
    if (level_.strips.size() == strips)
      level_.strips.push_back({hubs_.back(), hubs_.back(), strip_radius});
    add_props(index);
  }

  void add_doors(int tile) {
    const TileType& type = type_of(tile);
    Doors used = 0;
    for (const Side side : tile_sides_[tile].of(sides_)) {
      const Door& door = plan_.doors[side.door];
      Doorway& doorway = doorways_[side.door];
      const int own = side.near ? door.from_door : door.to_door;
      const int spot = spot_for(tile, type.interior.door_stops[own]);
      // A tile's first doorway is the one from its parent.
      if (used == 0 && tile > 0) level_.sections.back().entrance = spot;
      used |= only(own);
      doorway.spots[side.near ? 0 : 1] = spot;
      if (side.near) doorway.portal = static_cast<int>(level_.portals.size());
      level_.portals.push_back({tile, side.near ? door.to : door.from, door.sill,
                                side.near ? door.facing : opposite(door.facing), door.width / 2,
                                door.height, doorway.lock});
    }
    for (int i = 0; i < std::ssize(type.doors); ++i) {
      const DoorType& door = type.doors[i];
      const std::string& name = (used & only(i)) != 0 ? door.frame : door.blocker;
      if (name.empty()) continue;
      const Point at = Point{door.at[0], door.at[1]} - widen(outward(door.facing)) * prop_inset;
      level_.props.push_back(
          {place_of(tile, at), name, turned(door.facing, level_.layout.plan.tiles[tile].turns)});
    }
  }

  void join_rooms() {
    for (const Doorway& doorway : doorways_) {
      level_.strips.push_back({doorway.spots[0], doorway.spots[1],
                               level_.portals[doorway.portal].half_width, doorway.portal});
    }
  }

  using PropPlaces = std::vector<std::pair<int, const Furnishing*>>;

  void add_some(PropPlaces& places, IntRange count) {
    for (int left = random_.integer(count.low, count.high); left > 0 && !places.empty(); --left) {
      const auto [tile, prop] = take_any_of(places, random_);
      level_.props.push_back({place_of(tile, prop->at), prop->name,
                              turned(Facing::east, level_.layout.plan.tiles[tile].turns)});
    }
  }

  void add_props(int tile) {
    local_.clear();
    for (const Furnishing& prop : type_of(tile).props) {
      if (random_.chance(prop.chance))
        (prop.rule == none ? local_ : counted_[prop.rule]).emplace_back(tile, &prop);
    }
    if (!local_.empty()) add_some(local_, type_of(tile).prop_count);
  }

  void add_counted_props() {
    for (std::size_t rule = 0; rule < counted_.size(); ++rule)
      add_some(counted_[rule], set_.props[rule].count);
  }

  void add_pickups() {
    std::vector<Pickup>& pickups = level_.pickups;
    for (const PlacedKey& key : plan_.keys)
      pickups.push_back({hubs_[key.tile], PickupKind::key, key.key});
    while (!health_.empty() && pickups.size() < limits::pickups) {
      const int spot = take_any_of(health_, random_);
      if (std::ranges::count(pickups, spot, &Pickup::spot) == 0)
        pickups.push_back({spot, PickupKind::health});
    }
  }

  const TileSet& set_;
  const TilePlan& plan_;
  Level& level_;
  Random random_;
  std::vector<Slice> tile_sides_;
  std::vector<Side> sides_;  ///< By tile, in the order of the portals.
  std::vector<Doorway> doorways_;
  std::vector<int> hubs_;
  std::vector<int> spots_;  ///< By stop, for the room being built.
  std::vector<int> health_;
  PropPlaces local_;
  std::vector<PropPlaces> counted_;  ///< By rule.
};

}  // namespace

void build_rooms(const TileSet& set, Level& level) {
  if (!level.layout.ok()) throw GenerationError(level.layout);
  Builder(set, level).build();
}

}  // namespace wieven
