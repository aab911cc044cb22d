#include "core/tiles/tile_type.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wieven::tiling {

namespace {

constexpr double least_size = 2;  ///< Metres: room to stand and to turn.
constexpr double most_size = 500;
constexpr std::size_t most_pillars = 32;
constexpr std::size_t most_furnishings = 64;
constexpr Bounds in_a_tile{0, most_size};
constexpr Bounds weights{0, 1e6};

const Table<TileType>& type_parameters() {
  using T = TileType;
  static const Table<T> table{
      parameter(&T::id, "id", required, "The tile's name."),
      parameter(&T::size, "size", required, {least_size, most_size}, "m", "East, north and up."),
      parameter(&T::tags, "tags", Node::list(), "The sets that it belongs to."),
      parameter(&T::weight, "weight", 1.0, weights, "", "How often it is picked, beside others."),
      parameter(&T::main_weight, "main_weight", 1.0, weights, "×", "Its weight on the main path."),
      parameter(&T::branch_weight, "branch_weight", 1.0, weights, "×", "Its weight off that path."),
      parameter(&T::depth_curve, "depth_curve", Node::list(), weights, "×",
                "Its weight at even steps from the start of a path or branch to the end."),
      parameter(&T::rotate, "rotate", true, "It may be turned, in quarter turns."),
      parameter(&T::repeat, "repeat", "allow", "How it may repeat."),
      parameter(&T::limit, "limit", 1, {-limits::tiles, limits::tiles}, "tiles",
                "The most, for max_in_row and max_total; 0 or less means never."),
      parameter(&T::holds_keys, "holds_keys", true, "A key may lie here."),
      parameter(&T::barrows, "barrows", Node::list(), in_a_tile, "m", "Where Wieven may rise."),
      parameter(&T::prop_count, "prop_count", static_cast<int>(most_furnishings),
                {0, most_furnishings}, "props", "How many of its props appear."),
  };
  return table;
}

const Table<DoorType>& door_parameters() {
  using D = DoorType;
  static const Table<D> table{
      parameter(&D::at, "at", required, in_a_tile, "m", "The middle of its sill."),
      parameter(&D::facing, "facing", required, "The wall that it is in."),
      parameter(&D::socket, "socket", "plain", "It joins only doors with the same socket."),
      parameter(&D::width, "width", 2.0, {1.2, most_size}, "m", "The narrower of a pair counts."),
      parameter(&D::height, "height", 2.8, {least_size, most_size}, "m",
                "The lower of a pair counts; the ceiling cuts it off."),
      parameter(&D::use, "use", "any", "Fixes the way in, or the main path's way out."),
      parameter(&D::blocker, "blocker", "", "A prop that stands here if the door is walled up."),
      parameter(&D::frame, "frame", "", "A prop that stands here if the door is used."),
  };
  return table;
}

const Table<Pillar>& pillar_parameters() {
  static const Table<Pillar> table{
      parameter(&Pillar::at, "at", required, in_a_tile, "m", "Its middle."),
      parameter(&Pillar::radius, "radius", 0.5, {0.1, 10}, "m", "Its radius."),
  };
  return table;
}

const Table<Furnishing>& furnishing_parameters(bool named) {
  using F = Furnishing;
  static const Table<F> pickup{
      parameter(&F::at, "at", required, in_a_tile, "m", "Where it stands."),
      parameter(&F::chance, "chance", 1.0, {0, 1}, "", "How likely it is to be there."),
  };
  static const Table<F> prop{parameter(&F::name, "name", required, "What it is."), pickup[0],
                             pickup[1]};
  return named ? prop : pickup;
}

/// Reads the list `key`, and hands each item that is right in itself to `check`.
template <class T, class Check>
void read_parts(const Reader& tile, const std::string& key, const Table<T>& table, std::size_t most,
                std::vector<T>& parts, Check check) {
  const std::vector<Reader> items = tile.items(key);
  if (items.size() > most) tile.problem(key, fmt::format("may be at most {} in a tile", most));
  for (const Reader& item : items) {
    T part;
    if (!item.read(table, part) || parts.size() == most) continue;
    check(item, part);
    parts.push_back(std::move(part));
  }
}

void check_door(const Reader& item, const TileType& type, DoorType& door) {
  const int across = static_cast<int>(door.facing) % 2;  // The axis that it looks along.
  const int along = 1 - across;
  const double wall = door.facing <= Facing::north ? type.size[across] : 0;
  const int half = millimetres(door.width / 2);
  const int middle = millimetres(door.at[along]);
  if (millimetres(door.at[across]) != millimetres(wall)) {
    return item.problem("at", fmt::format("is not in the {} wall, where {} = {}",
                                          name_of(door.facing), "xy"[across], wall));
  }
  if (middle < half || middle + half > millimetres(type.size[along])) {
    item.problem("at", fmt::format("puts a door {} m wide past the end of a wall {} m long",
                                   door.width, type.size[along]));
  }
  const double headroom = type.size[2] - door.at[2];
  if (millimetres(headroom) < millimetres(least_size))
    item.problem("at", fmt::format("leaves less than {} m under the ceiling", least_size));
  door.height = std::min(door.height, static_cast<float>(headroom));
  for (const DoorType& other : type.doors) {
    if (other.facing == door.facing &&
        std::abs(millimetres(other.at[along]) - middle) < half + millimetres(other.width / 2)) {
      return item.problem("at", "overlaps another door, seen from above; a tile has one floor");
    }
  }
}

void work_out_doors(TileType& type, Texts& sockets) {
  std::array<Doors, count_of<DoorUse>> by_use{};
  const Mm3 size = millimetres(type.size);
  for (int turns = 0; turns < 4; ++turns) {
    const Mm3 far = turned(size, turns);
    const Mm3 corner{std::min(far.x, 0), std::min(far.y, 0), 0};
    Pose& pose = type.poses[turns];
    pose.size = {std::abs(far.x), std::abs(far.y), far.z};
    for (const DoorType& door : type.doors) {
      const auto socket = std::ranges::find(sockets, door.socket) - sockets.begin();
      if (socket == std::ssize(sockets)) sockets.push_back(door.socket);
      by_use[static_cast<int>(door.use)] |= only(static_cast<int>(pose.gates.size()));
      pose.gates.push_back({turned(millimetres(door.at), turns) - corner,
                            turned(door.facing, turns), static_cast<int>(socket)});
    }
  }
  const auto [any, entrances, exits] = by_use;
  type.ways_in = entrances != 0 ? entrances : any;
  type.ways_out = any | exits;
  type.main_ways = exits != 0 ? exits : any;
}

void work_out_repeats(TileType& type, const Reader& item) {
  const bool in_row = type.repeat == Repeat::max_in_row;
  const bool in_all = type.repeat == Repeat::max_total;
  if ((in_row || in_all) && !item.has("limit"))
    item.problem("repeat", fmt::format("is \"{}\", which needs a limit", name_of(type.repeat)));
  type.most_in_row = in_row                                   ? type.limit
                     : type.repeat == Repeat::not_immediately ? 1
                                                              : limits::tiles;
  type.most_in_all = in_all ? type.limit : type.repeat == Repeat::once ? 1 : limits::tiles;
  if (type.most_in_row <= 0 || type.most_in_all <= 0) type.most_in_row = type.most_in_all = 0;
}

}  // namespace

float TileType::weight_at(float depth, bool main_path) const {
  const float flat = weight * (main_path ? main_weight : branch_weight);
  if (depth_curve.empty()) return flat;
  const int last = static_cast<int>(depth_curve.size()) - 1;
  const double at = static_cast<double>(depth) * last;
  const int below = static_cast<int>(at);
  const double rise = depth_curve[std::min(below + 1, last)] - depth_curve[below];
  return flat * static_cast<float>(depth_curve[below] + rise * (at - below));
}

Point TileType::turned_point(Point p, int turns) const {
  const Point half = plan_of(poses[0].size) * 0.5;
  return rotated(p - half, widen(outward(static_cast<Facing>(turns)))) +
         plan_of(poses[turns].size) * 0.5;
}

TileType read_tile_type(const Reader& item, Texts& sockets) {
  TileType type;
  const std::size_t before = item.problem_count();
  item.read(type_parameters(), type);
  item.read(mood_parameters(), type.mood);
  const bool sized = type.size[0] > 0;
  const auto check_inside = [&](const Reader& reader, const char* key, Point at) {
    if (!sized || (at.x <= type.size[0] && at.y <= type.size[1])) return;
    reader.problem(key, fmt::format("has [{}, {}] outside the tile, which is {} by {} m", at.x,
                                    at.y, type.size[0], type.size[1]));
  };
  const auto inside = [&](const Reader& part, const auto& thing) {
    check_inside(part, "at", thing.at);
  };
  read_parts(item, "doors", door_parameters(), most_doors, type.doors,
             [&](const Reader& part, DoorType& door) {
               if (sized) check_door(part, type, door);
             });
  if (type.doors.empty() && item.problem_count() == before)
    item.problem("doors", "must list at least one door");
  read_parts(item, "pillars", pillar_parameters(), most_pillars, type.pillars, inside);
  read_parts(item, "pickups", furnishing_parameters(false), most_furnishings, type.pickups, inside);
  read_parts(item, "props", furnishing_parameters(true), most_furnishings, type.props, inside);
  if (type.barrows.size() > most_furnishings)
    item.problem("barrows", fmt::format("may be at most {} in a tile", most_furnishings));
  for (const Point barrow : type.barrows) check_inside(item, "barrows", barrow);

  work_out_doors(type, sockets);
  if (item.problem_count() == before) type.interior = plan_interior(type, item);
  work_out_repeats(type, item);
  return type;
}

}  // namespace wieven::tiling
