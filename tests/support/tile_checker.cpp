#include "tests/support/tile_checker.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numbers>
#include <utility>

namespace wieven::testing {

namespace {

constexpr double close = 0.002;  // Metres: the stated tolerance of bounds, and the error of floats.

double number(const Node& table, const char* key, double otherwise) {
  return table.find(key) != nullptr ? table.find(key)->number : otherwise;
}
std::string text(const Node& table, const char* key, const char* otherwise) {
  return table.find(key) != nullptr ? table.find(key)->text : otherwise;
}
const std::vector<Node>& list(const Node& table, const char* key) {
  static const std::vector<Node> empty;
  return table.find(key) != nullptr ? table.find(key)->items : empty;
}
double part(const Node& table, const char* key, int i, double otherwise = 0) {
  const Node* found = table.find(key);
  return found == nullptr ? otherwise : found->is_number() ? found->number : found->items[i].number;
}
Point point(const Node& pair) { return {pair.items[0].number, pair.items[1].number}; }
bool names(const Node* written, const std::string& name) {
  return written != nullptr &&
         (written->text == name || std::ranges::count(written->items, name, &Node::text) > 0);
}

Points corners_of(const Node& shape) {
  Points corners;
  for (const Node& corner : list(shape, "points")) corners.push_back(point(corner));
  if (shape.find("min") == nullptr) return corners;
  const Point low = point(*shape.find("min"));
  const Point high = point(*shape.find("max"));
  const double angle = number(shape, "angle", 0) * std::numbers::pi / 180;
  for (const Point p : {low, Point{high.x, low.y}, high, Point{low.x, high.y}}) {
    const Point middle = (low + high) * 0.5;
    corners.push_back(middle + rotated(p - middle, Point{std::cos(angle), std::sin(angle)}));
  }
  return corners;
}

/// A shape as a chain of points with a radius; a polygon also holds what it encloses.
struct Solid {
  Points points;
  double radius, low, high;
  bool keep_out;

  explicit Solid(const Node& shape)
      : points(corners_of(shape)),
        radius(number(shape, "radius", 0)),
        low(part(shape, "min", 2, part(shape, "height", 0, -1e9))),
        high(part(shape, "max", 2, part(shape, "height", 1, 1e9))),
        keep_out(number(shape, "keep_out", 0) != 0) {
    for (const char* key : {"at", "from", "to"}) {
      if (shape.find(key) != nullptr) points.push_back(point(*shape.find(key)));
    }
  }

  bool holds(Point p, double z, double margin) const {
    if (z < low - margin || z > high + margin) return false;
    bool inside = false;
    double apart = 1e9;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Point a = points[i];
      const Point b = points[(i + 1) % points.size()];
      apart = std::min(apart, distance(p, nearest_on_segment(p, a, b)));
      if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x))
        inside = !inside;
    }
    return (inside ? -apart : apart) - radius <= margin;
  }

  bool boxes(const Tile& tile) const {
    const auto [west, east] = std::ranges::minmax(points, {}, &Point::x);
    const auto [south, north] = std::ranges::minmax(points, {}, &Point::y);
    const double r = radius + close;
    return tile.min.x >= west.x - r && tile.max.x <= east.x + r && tile.min.y >= south.y - r &&
           tile.max.y <= north.y + r && tile.min.z >= low - close && tile.max.z <= high + close;
  }
};

struct Checker {
  const Node& scenario;
  const TilePlan& plan;
  const Node& flow = *scenario.find("flow");
  const int count = static_cast<int>(plan.tiles.size());
  const int main = static_cast<int>(std::ranges::count(plan.tiles, true, &Tile::main_path));
  std::vector<std::vector<int>> next{plan.tiles.size()};
  std::set<std::string> faults;

  void expect(bool kept, const char* fault) {
    if (!kept) faults.insert(fault);
  }
  const Node& type(int tile) const { return list(scenario, "tiles")[plan.tiles[tile].type]; }
  bool is(int tile, const Node* wanted) const {
    const Node* tags = type(tile).find("tags");
    const auto tagged = [&](const Node& tag) { return names(wanted, tag.text); };
    return names(wanted, text(type(tile), "id", "")) ||
           (tags != nullptr && (tagged(*tags) || std::ranges::any_of(tags->items, tagged)));
  }

  void boxes() {
    const double padding = number(flow, "padding", 0);
    for (int i = 0; i < count; ++i) {
      const Tile& a = plan.tiles[i];
      expect(std::abs(a.max.x - a.min.x - part(type(i), "size", a.turns % 2)) < close &&
                 std::abs(a.max.y - a.min.y - part(type(i), "size", 1 - a.turns % 2)) < close &&
                 std::abs(a.max.z - a.min.z - part(type(i), "size", 2)) < close &&
                 (a.turns == 0 || number(type(i), "rotate", 1) != 0),
             "size");
      for (int j = 0; j < i; ++j) {
        const Tile& b = plan.tiles[j];
        if (a.min.z > b.max.z - close || b.min.z > a.max.z - close) continue;
        const double gap =
            std::max({a.min.x - b.max.x, b.min.x - a.max.x, a.min.y - b.max.y, b.min.y - a.max.y});
        expect(gap > -close, "overlap");
        expect(padding == 0 || gap > padding - close || std::ranges::count(next[i], j) > 0,
               "padding");
      }
    }
  }

  /// Checks one side of a doorway, and gives its door.
  const Node& side(const Door& door, int index, int own, int facing) {
    const Tile& tile = plan.tiles[index];
    const Node& written = list(type(index), "doors").at(own);
    Point at = point(*written.find("at"));
    Point size = point(*type(index).find("size"));
    for (int turn = 0; turn < tile.turns; ++turn) {
      at = {size.y - at.y, at.x};
      size = {size.y, size.x};
    }
    const auto before = static_cast<Facing>((facing + 4 - tile.turns) % 4);
    expect(distance(widen(tile.min.plan()) + at, widen(door.sill.plan())) < close &&
               std::abs(tile.min.z + part(written, "at", 2) - door.sill.z) < close &&
               text(written, "facing", "") == name_of(before),
           "misaligned door");
    return written;
  }

  void doors() {
    std::set<std::pair<int, int>> used;
    for (const Door& door : plan.doors) {
      next[door.from].push_back(door.to);
      next[door.to].push_back(door.from);
      const int facing = static_cast<int>(door.facing);
      const Node& near = side(door, door.from, door.from_door, facing);
      const Node& far = side(door, door.to, door.to_door, facing + 2);
      expect(text(near, "socket", "plain") == text(far, "socket", "plain"), "socket");
      expect(used.emplace(door.from, door.from_door).second &&
                 used.emplace(door.to, door.to_door).second,
             "door used twice");
      const auto has = [&](int tile, const char* use) {
        return std::ranges::any_of(list(type(tile), "doors"),
                                   [&](const Node& d) { return text(d, "use", "") == use; });
      };
      expect(text(near, "use", "") != "entrance", "door use");
      if (door.to == door.from + 1 && door.to < main) {
        expect(!has(door.from, "exit") || text(near, "use", "") == "exit", "door use");
        expect(text(far, "use", "any") == (has(door.to, "entrance") ? "entrance" : "any"),
               "door use");
      }
      for (const Node& pair : list(flow, "pairs")) {
        for (const auto& [a, b] : {std::pair(door.from, door.to), {door.to, door.from}})
          expect(!is(a, pair.find("tiles")) || !is(b, pair.find("with")), "tags");
      }
    }
  }

  void bounds() {
    std::vector<Solid> allowed;
    std::vector<Solid> forbidden;
    for (const Node& shape : list(scenario, "bounds"))
      (Solid(shape).keep_out ? forbidden : allowed).emplace_back(shape);
    if (allowed.empty() && forbidden.empty()) return;
    const bool by_box = text(flow, "bounds_fit", "") == "box";
    constexpr int steps = 6;
    for (const Tile& tile : plan.tiles) {
      if (by_box && !allowed.empty())
        expect(std::ranges::any_of(allowed, [&](const Solid& s) { return s.boxes(tile); }),
               "bounds");
      for (int i = 0; i < (steps + 1) * (steps + 1) * 2; ++i) {
        const auto mix = [](double a, double b, int step) { return a + (b - a) * step / steps; };
        const Point p{mix(tile.min.x, tile.max.x, i / 2 % (steps + 1)),
                      mix(tile.min.y, tile.max.y, i / 2 / (steps + 1))};
        const double z = i % 2 == 0 ? tile.min.z + 2 * close : tile.max.z - 2 * close;
        const auto held = [&](const Solid& s) {
          return s.holds(p, z, s.keep_out ? -close : close);
        };
        expect(by_box || allowed.empty() || std::ranges::any_of(allowed, held), "bounds");
        expect(std::ranges::none_of(forbidden, held), "keep out");
      }
    }
  }

  int longest_row(std::vector<int>& walk) const {
    int longest = static_cast<int>(walk.size());
    for (const int tile : next[walk.back()]) {
      if (plan.tiles[tile].type != plan.tiles[walk[0]].type || std::ranges::count(walk, tile) > 0)
        continue;
      walk.push_back(tile);
      longest = std::max(longest, longest_row(walk));
      walk.pop_back();
    }
    return longest;
  }

  void repeats() {
    for (int i = 0; i < count; ++i) {
      const std::string mode = text(type(i), "repeat", "allow");
      const double limit = mode.starts_with("max") ? number(type(i), "limit", 0) : 1;
      std::vector<int> walk{i};
      if (mode == "once" || mode == "max_total")
        expect(std::ranges::count(plan.tiles, plan.tiles[i].type, &Tile::type) <= limit, "total");
      if (mode == "not_immediately" || mode == "max_in_row")
        expect(longest_row(walk) <= limit, "row");
    }
  }

  std::vector<bool> reached(const std::function<bool(int)>& passable) const {
    std::vector<bool> found(count);
    found[0] = true;
    for (bool grew = true; std::exchange(grew, false);) {
      for (int i = 0; i < std::ssize(plan.doors); ++i) {
        const Door& door = plan.doors[i];
        if (found[door.from] != found[door.to] && passable(i))
          grew = found[door.from] = found[door.to] = true;
      }
    }
    return found;
  }

  void shape_of_graph() {
    expect(std::ranges::count(reached([](int) { return true; }), false) == 0, "cut off");
    expect(main >= part(flow, "main_path", 0) && main <= part(flow, "main_path", 1) &&
               is(0, flow.find("start")) && is(main - 1, flow.find("goal")),
           "main path");
    for (int i = 1; i < main; ++i)
      expect(plan.tiles[i].main_path && std::ranges::count(next[i], i - 1) == 1, "main path");
    const int loops = static_cast<int>(plan.doors.size()) - count + 1;
    expect(loops >= part(flow, "loops", 0), "loops");

    std::set<int> branches;  // Those that do leave the main path.
    int dead_ends = 0;
    for (int i = main; i < count; ++i) {
      dead_ends += next[i].size() == 1 ? 1 : 0;
      if (plan.tiles[i].branch != none &&
          std::ranges::any_of(next[i], [&](int t) { return t < main; }))
        branches.insert(plan.tiles[i].branch);
    }
    expect(std::ssize(branches) >= part(flow, "branches", 0) &&
               std::ssize(branches) <= part(flow, "branches", 1),
           "branches");
    for (const int branch : branches) {
      const auto depth = std::ranges::count(plan.tiles, branch, &Tile::branch);
      expect(depth >= part(flow, "branch_depth", 0, 1) && depth <= part(flow, "branch_depth", 1, 3),
             "branch depth");
    }
    expect(dead_ends <= number(flow, "max_dead_ends", count), "dead ends");
    std::vector<int> by_type(plan.type_names.size());
    for (const Tile& tile : plan.tiles) ++by_type[tile.type];
    expect(plan.counts.loops == loops && plan.counts.dead_ends == dead_ends &&
               plan.counts.branches == std::ssize(branches) && plan.counts.by_type == by_type,
           "counts");
  }

  void required_tiles() {
    int at = 0;
    for (const Node& stretch : list(flow, "line")) {
      if (stretch.find("node") == nullptr) continue;
      do ++at;
      while (at < main && !is(at, stretch.find("node")));
      expect(at < main, "required tile");
    }
    for (const Node& injection : list(scenario, "inject")) {
      if (number(injection, "required", 1) == 0) continue;
      const std::string on = text(injection, "on", "main");
      int found = 0;
      for (int i = 0; i < count; ++i) {
        const bool in_place =
            i >= main ? on != "main"
                      : on != "branch" && i + 0.5 >= part(injection, "depth", 0, 0) * (main - 1) &&
                            i - 0.5 <= part(injection, "depth", 1, 1) * (main - 1);
        found += in_place && is(i, injection.find("tiles")) ? 1 : 0;
      }
      expect(found >= part(injection, "count", 0, 1), "required tile");
    }
  }

  /// Tries every order of opening locks. Keys behind the goal are no use: the game ends there.
  void locks() {
    for (int kind = 0; kind < std::ssize(list(scenario, "locks")); ++kind) {
      const auto placed = std::ranges::count(plan.doors, kind, &Door::key);
      const Node& rule = list(scenario, "locks")[kind];
      expect(placed >= part(rule, "count", 0, 1) && placed <= part(rule, "count", 1, 1), "locks");
    }
    std::set<std::set<int>> seen{{}};
    for (std::vector<std::set<int>> states{{}}; !states.empty();) {
      const std::set<int> opened = states.back();
      states.pop_back();
      const auto found =
          reached([&](int i) { return plan.doors[i].key == none || opened.contains(i); });
      if (found[main - 1]) continue;
      std::map<int, int> keys;
      for (const PlacedKey& key : plan.keys) keys[key.key] += found[key.tile] ? 1 : 0;
      for (const int door : opened) --keys[plan.doors[door].key];
      bool can_move = false;
      for (int i = 0; i < std::ssize(plan.doors); ++i) {
        const Door& door = plan.doors[i];
        if (door.key == none || opened.contains(i) || !(found[door.from] || found[door.to]))
          continue;
        expect(found[door.from] != found[door.to], "lock with a way round");
        if (keys[door.key] <= 0) continue;
        can_move = true;
        std::set<int> after = opened;
        after.insert(i);
        if (seen.insert(after).second) states.push_back(after);
      }
      expect(can_move, "stranded");
    }
  }
};

}  // namespace

bool shape_holds(const Node& shape, double x, double y, double z, double margin) {
  return Solid(shape).holds({x, y}, z, margin);
}

std::set<std::string> faults_of(const Node& scenario, const TilePlan& plan) {
  Checker checker{scenario, plan};
  checker.doors();
  checker.boxes();
  checker.bounds();
  checker.repeats();
  checker.shape_of_graph();
  checker.required_tiles();
  checker.locks();
  return checker.faults;
}

}  // namespace wieven::testing
