#include "core/level/level_file.hpp"

#include "core/level/place_json.hpp"
#include "core/tiles/plan_json.hpp"

namespace wieven {

template <class Archive>
void fields(Archive& a, Waypoint& waypoint) {
  a("id", waypoint.id, "Its name.");
  a("at", waypoint.at, "Its position.");
  a("area", waypoint.area, "Its area, or -1.");
}

template <class Archive>
void fields(Archive& a, Link& link) {
  a("from", link.from, "A waypoint.");
  a("to", link.to, "A waypoint.");
}

template <class Archive>
void fields(Archive& a, Capsule& capsule) {
  a("from", capsule.from, "One end.");
  a("to", capsule.to, "The other.");
  a("radius", capsule.radius, "Metres.");
}

template <class Archive>
void fields(Archive& a, Area& area) {
  a("id", area.id, "Its name.");
  a("shape", area.shape, "Its capsule, if it has one.");
  a("safe", area.mood.safe, "No Wief rises or hunts while the player is here.");
  a("threat", area.mood.threat, "Scales how often Wieven rise here.");
  a("scare", area.mood.scare, "A scare fires here.");
}

template <class Archive>
void fields(Archive& a, World& world) {
  a("waypoints", world.waypoints, "In a tile level, one for each tile.");
  a("links", world.links, "One-way.");
  a("areas", world.areas, "In a tile level, one for each tile.");
  a("start", world.start, "A waypoint.");
  a("exit", world.exit, "A waypoint.");
}

template <class Archive>
void fields(Archive& a, Decision& decision) {
  a("from", decision.from, "The waypoint where it was made.");
  a("left", decision.left, "The left candidate.");
  a("right", decision.right, "The right candidate.");
  a("taken", decision.taken, "The one taken.");
  a("turn", decision.turn, "Left, straight or right.");
  a("decider", decision.decider, "The rule that decided.");
}

template <class Archive>
void fields(Archive& a, Slice& slice) {
  a("first", slice.first, "The index of the first.");
  a("count", slice.count, "How many.");
}

template <class Archive>
void fields(Archive& a, Cell& cell) {
  a("min", cell.min, "Its lowest south-west corner.");
  a("max", cell.max, "Its highest north-east corner.");
  a("walled", cell.walled, "A room. Otherwise it is open air, and only strips can be walked.");
  a("style", cell.style, "Cells of one style look alike.");
  a("portals", cell.portals, "Its doorways.");
  a("obstacles", cell.obstacles, "Its trees or pillars.");
}

template <class Archive>
void fields(Archive& a, Portal& portal) {
  a("cell", portal.cell, "The cell whose wall it is in.");
  a("beyond", portal.beyond, "The cell that it leads to.");
  a("sill", portal.sill, "The middle of the threshold.");
  a("facing", portal.facing, "Out of `cell`.");
  a("half_width", portal.half_width, "Metres.");
  a("height", portal.height, "Metres.");
  a("lock", portal.lock, "Its lock, or -1.");
}

template <class Archive>
void fields(Archive& a, Circle& circle) {
  a("at", circle.at, "Its centre.");
  a("radius", circle.radius, "Metres.");
}

template <class Archive>
void fields(Archive& a, Spot& spot) {
  fields(a, spot.place);
  a("section", spot.section, "Its section.");
  a("area", spot.area, "Its area, or -1.");
  a("progress", spot.progress, "0 to 1 along the walk that solves the level.");
  a("astray", spot.astray, "Off that walk.");
}

template <class Archive>
void fields(Archive& a, Strip& strip) {
  a("from", strip.from, "A spot.");
  a("to", strip.to, "A spot; the same one for a clearing.");
  a("radius", strip.radius, "Half its width, in metres.");
  a("portal", strip.portal, "The doorway that it passes through, or -1.");
}

template <class Archive>
void fields(Archive& a, Section& section) {
  a("min", section.min, "The lowest south-west corner of the box round its ground.");
  a("max", section.max, "The highest north-east corner.");
  a("entrance", section.entrance, "The spot where a walk through it begins.");
}

template <class Archive>
void fields(Archive& a, Barrow& barrow) {
  fields(a, barrow.place);
  a("section", barrow.section, "Its section.");
}

template <class Archive>
void fields(Archive& a, Pickup& pickup) {
  a("spot", pickup.spot, "Where it lies.");
  a("kind", pickup.kind, "What it is.");
  a("key", pickup.key, "A key's kind, or -1.");
}

template <class Archive>
void fields(Archive& a, Prop& prop) {
  fields(a, prop.place);
  a("name", prop.name, "As the tile set names it.");
  a("facing", prop.facing, "Out through its door; otherwise, where its tile's east has turned to.");
}

namespace {

constexpr const char* format_name = "wieven-level";

struct LevelFile {
  std::string format = format_name;
  int version = level_format_version;
  std::string scenario;
  World world;
  Level level;
};

template <class Archive>
void fields(Archive& a, LevelFile& file) {
  Level& level = file.level;
  a("format", file.format, "Always \"wieven-level\".");
  a("version", file.version, "Of this format.");
  a("seed", level.layout.seed, "With the scenario, it makes this level again.");
  a("scenario", file.scenario, "As TOML.");
  a("world", file.world, "The graph that the route runs through.");
  a("route", level.layout.route, "Waypoints, from start to exit.");
  a("decisions", level.layout.decisions, "One for each step of a trail's route.");
  a("plan", level.layout.plan, "Tiles and doors; empty for a trail.");
  a("cells", level.cells, "A forest is one cell, and so is each tile.");
  a("portals", level.portals, "Each doorway has one on either side.");
  a("obstacles", level.obstacles, "Trees in an open cell, pillars in a walled one.");
  a("spots", level.spots, "The points of the walking network.");
  a("strips", level.strips, "Ground within a radius of the line between two spots.");
  a("sections", level.sections, "The parts that are enabled and dropped as one.");
  a("barrows", level.barrows, "Where Wieven rise, in order of section.");
  a("pickups", level.pickups, "Keys and health.");
  a("props", level.props, "Scenery.");
  a("lock_keys", level.lock_keys, "By lock: the kind of key that it spends.");
  a("start", level.start, "A spot.");
  a("exit", level.exit, "A spot.");
  a("solution_length", level.solution_length, "Metres from start to exit, keys fetched.");
}

}  // namespace

Json level_to_json(const Level& level, const std::string& scenario) {
  return archive::write(
      LevelFile{.scenario = scenario, .world = *level.layout.world, .level = level});
}

StoredLevel level_from_json(const Json& json) {
  LevelFile file;
  archive::read(json, file);
  if (!is_sound(file.level.layout.plan))
    throw archive::Fault{".plan", "has an index that points at nothing"};
  check_stored_level(file.level, file.world);
  index_world(file.world);
  file.level.layout.world = std::make_shared<const World>(std::move(file.world));
  index_level(file.level);
  return {std::move(file.level), std::move(file.scenario)};
}

std::string write_level(const Level& level, const std::string& scenario) {
  return level_to_json(level, scenario).dump() + "\n";
}

StoredLevel read_level(std::string_view text, const std::string& file) {
  const Json json = archive::open(text, file, format_name, level_format_version);
  return archive::naming_file(file, [&] { return level_from_json(json); });
}

std::string level_schema() {
  Json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
              {"title", "Wieven level"},
              {"description", "Metres; x is east, y is north, z is up. Indices count from 0."}};
  schema.update(archive::schema<LevelFile>());
  schema["properties"]["format"]["const"] = format_name;
  schema["properties"]["version"]["const"] = level_format_version;
  return schema.dump(1) + "\n";
}

}  // namespace wieven
