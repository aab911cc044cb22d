#include <fmt/format.h>

#include <map>

#include "core/base/limits.hpp"
#include "core/trail/worlds.hpp"

namespace wieven {

namespace {

constexpr Bounds on_the_map{-limits::extent, limits::extent};

struct Ends {
  std::string start;
  std::string exit;
};

struct WrittenWaypoint {
  std::string id;
  Point at;
  Texts to;
};

struct WrittenArea {
  std::string id;
  Texts waypoints;
  Point from;
  Point to;
  double radius = 0;
};

const Table<Ends> end_fields{
    parameter(&Ends::start, "start", required, "The waypoint where the route starts."),
    parameter(&Ends::exit, "exit", required, "The waypoint where it ends."),
};

const Table<WrittenWaypoint> waypoint_fields{
    parameter(&WrittenWaypoint::id, "id", required, "Its name."),
    parameter(&WrittenWaypoint::at, "at", required, on_the_map, "m", "Its position: east, north."),
    parameter(&WrittenWaypoint::to, "to", Node::list(), "The waypoints that its links lead to."),
};

const Table<WrittenArea> area_name{parameter(&WrittenArea::id, "id", required, "Its name.")};

const Table<WrittenArea> listed_area{
    parameter(&WrittenArea::waypoints, "waypoints", required, "The waypoints in it."),
};

const Table<WrittenArea> capsule_area{
    parameter(&WrittenArea::from, "from", required, on_the_map, "m", "One end of its capsule."),
    parameter(&WrittenArea::to, "to", required, on_the_map, "m", "The other end."),
    parameter(&WrittenArea::radius, "radius", required, {0, limits::extent}, "m",
              "The capsule's radius."),
};

class WorldReader {
 public:
  World world;

  void read_waypoints(const std::vector<Reader>& items) {
    std::vector<WrittenWaypoint> written(items.size());
    std::map<std::pair<long, long>, int> by_centimetre;
    for (int w = 0; w < static_cast<int>(items.size()); ++w) {
      const bool sound = items[w].read(waypoint_fields, written[w]);
      const Point at = written[w].at;
      world.waypoints.push_back({written[w].id, at});
      ids_.push_back(written[w].id);
      by_id_.emplace(written[w].id, w);
      if (!sound) continue;
      const auto [other, alone] =
          by_centimetre.emplace(std::pair(std::lround(at.x * 100), std::lround(at.y * 100)), w);
      if (!alone) items[w].problem("at", "is the same spot as waypoint " + ids_[other->second]);
    }
    for (int w = 0; w < world.size(); ++w) read_links(items[w], w, written[w].to);
  }

  void read_area(const Reader& item) {
    WrittenArea written;
    Area area;
    item.read(area_name, written);
    item.read(mood_parameters(), area.mood);
    const bool capsule = item.has("from") || item.has("to") || item.has("radius");
    const bool listed = item.has("waypoints") || !capsule;
    bool sound = !listed || item.read(listed_area, written);
    if (capsule) sound &= item.read(capsule_area, written);
    if (listed && capsule)
      item.problem("", "has both waypoints and a capsule; give one or the other");
    area.id = written.id;
    if (capsule) area.shape = Capsule{written.from, written.to, written.radius};
    world.areas.push_back(area);
    if (!sound) return;

    for (const std::string& id : written.waypoints) claim(item, find(item, "waypoints", id));
    int held = 0;
    for (int w = 0; !listed && w < world.size(); ++w) {
      if (!area.shape->holds(world.waypoints[w].at)) continue;
      ++held;
      if (!claim(item, w)) break;
    }
    if (held == 0 && written.waypoints.empty())
      item.problem("", "holds no waypoint, so no route can enter it");
  }

  int find(const Reader& item, const std::string& key, const std::string& id) {
    if (const auto found = by_id_.find(id); found != by_id_.end()) return found->second;
    constexpr int most_hints = 50;
    const std::string hint =
        ++misses_ > most_hints || ids_.empty() ? "" : "; the nearest is " + nearest_name(id, ids_);
    item.problem(key, fmt::format("names \"{}\", which is not a waypoint{}", id, hint));
    return none;
  }

 private:
  void read_links(const Reader& item, int from, const Texts& ids) {
    if (ids.size() > limits::links_per_waypoint) {
      return item.problem(
          "to", fmt::format("has more than the limit of {} links", limits::links_per_waypoint));
    }
    for (auto id = ids.begin(); id != ids.end(); ++id) {
      const int to = find(item, "to", *id);
      if (to == from) item.problem("to", "links the waypoint to itself");
      if (to != none && std::find(ids.begin(), id, *id) == id) world.links.push_back({from, to});
    }
  }

  bool claim(const Reader& item, int waypoint) {
    if (waypoint == none) return false;
    const int area = static_cast<int>(world.areas.size()) - 1;
    int& owner = world.waypoints[waypoint].area;
    if (owner == none) owner = area;
    if (owner != area) {
      item.problem("", fmt::format("overlaps area {}: both hold waypoint {}", world.areas[owner].id,
                                   ids_[waypoint]));
    }
    return owner == area;
  }

  std::vector<std::string> ids_;
  std::map<std::string, int> by_id_;
  int misses_ = 0;
};

}  // namespace

std::shared_ptr<const World> read_world(const Reader& section) {
  const std::size_t problems = section.problem_count();
  const std::vector<Reader> waypoints = section.items("waypoints", limits::waypoints);
  WorldReader reader;
  reader.read_waypoints(waypoints);
  for (const Reader& item : section.items("areas", limits::waypoints)) reader.read_area(item);
  World& world = reader.world;
  if (Ends ends; section.read(end_fields, ends)) {
    world.start = reader.find(section, "start", ends.start);
    world.exit = reader.find(section, "exit", ends.exit);
    if (ends.start == ends.exit) section.problem("exit", "is the same waypoint as the start");
  }
  if (section.problem_count() > problems) return nullptr;

  // No route is longer than the longest link out of every waypoint.
  std::vector<double> longest(world.size());
  for (int link = 0; link < static_cast<int>(world.links.size()); ++link) {
    longest[world.links[link].from] =
        std::max(longest[world.links[link].from], length(world.along(link)));
  }
  double total = 0;
  for (const double metres : longest) total += metres;
  if (total > limits::trail_length) {
    section.problem("waypoints", fmt::format("allow a route of {:.0f} km; the limit is {:.0f} km",
                                             total / 1000, limits::trail_length / 1000));
    return nullptr;
  }
  index_world(world);
  return std::make_shared<const World>(std::move(world));
}

}  // namespace wieven
