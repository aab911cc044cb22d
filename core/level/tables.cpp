#include "core/level/tables.hpp"

#include "core/space/walls.hpp"

namespace wieven {

namespace {

template <class Rows, class Where>
Tabulator<Rows> placed(const Level& level, const Rows& rows, Where where) {
  Tabulator table(rows);
  table.add("x", [&](const auto& row) { return std::invoke(where, row).at.x; });
  table.add("y", [&](const auto& row) { return std::invoke(where, row).at.y; });
  table.add("z", [&](const auto& row) { return floor_height(level, std::invoke(where, row)); });
  table.add("cell", [&](const auto& row) { return std::invoke(where, row).cell; });
  return table;
}

}  // namespace

Columns world_table(const World& world, std::string_view part) {
  if (part == "waypoints") {
    return Tabulator(world.waypoints)
        .add("id", &Waypoint::id)
        .add("x", [](const Waypoint& w) { return w.at.x; })
        .add("y", [](const Waypoint& w) { return w.at.y; })
        .add("area",
             [&](const Waypoint& w) { return w.area == none ? "" : world.areas[w.area].id; })
        .add("entry",
             [&](const Waypoint& w) -> bool { return world.is_entry[&w - world.waypoints.data()]; })
        .columns;
  }
  if (part == "links") {
    return Tabulator(world.links)
        .add("source", [&](const Link& link) { return world.waypoints[link.from].id; })
        .add("target", [&](const Link& link) { return world.waypoints[link.to].id; })
        .add("length",
             [&](const Link& link) {
               return distance(world.waypoints[link.from].at, world.waypoints[link.to].at);
             })
        .columns;
  }
  const auto shape = [](auto get) {
    return [get](const Area& area) { return area.shape ? get(*area.shape) : double{NAN}; };
  };
  return Tabulator(world.areas)
      .add("id", &Area::id)
      .add("safe", [](const Area& a) { return a.mood.safe; })
      .add("threat", [](const Area& a) { return a.mood.threat; })
      .add("scare", [](const Area& a) { return a.mood.scare; })
      .add("x0", shape([](const Capsule& c) { return c.from.x; }))
      .add("y0", shape([](const Capsule& c) { return c.from.y; }))
      .add("x1", shape([](const Capsule& c) { return c.to.x; }))
      .add("y1", shape([](const Capsule& c) { return c.to.y; }))
      .add("radius", shape([](const Capsule& c) { return c.radius; }))
      .columns;
}

Columns decision_table(const Layout& layout) {
  const auto id = [&](int Decision::* field) {
    return [&, field](const Decision& d) { return layout.world->waypoints[d.*field].id; };
  };
  return Tabulator(layout.decisions)
      .add("at", id(&Decision::from))
      .add("left", id(&Decision::left))
      .add("right", id(&Decision::right))
      .add("taken", id(&Decision::taken))
      .add("turn", &Decision::turn)
      .add("rule", &Decision::decider)
      .columns;
}

Columns level_table(const Level& level, std::string_view part) {
  if (part == "obstacles") {
    std::vector<std::pair<Place, float>> rows;
    for (int cell = 0; cell < std::ssize(level.cells); ++cell) {
      for (const Circle& circle : level.cells[cell].obstacles.of(level.obstacles))
        rows.emplace_back(Place{cell, circle.at}, circle.radius);
    }
    using Row = std::pair<Place, float>;
    return placed(level, rows, &Row::first).add("radius", &Row::second).columns;
  }
  if (part == "spots") {
    return placed(level, level.spots, &Spot::place)
        .add("section", &Spot::section)
        .add("progress", &Spot::progress)
        .add("astray", &Spot::astray)
        .columns;
  }
  if (part == "strips") {
    return Tabulator(level.strips)
        .add("source", &Strip::from)
        .add("target", &Strip::to)
        .add("radius", &Strip::radius)
        .columns;
  }
  if (part == "sections") {
    return placed(level, level.sections,
                  [&](const Section& s) { return level.spots[s.entrance].place; })
        .add("progress", [&](const Section& s) { return level.spots[s.entrance].progress; })
        .columns;
  }
  if (part == "barrows")
    return placed(level, level.barrows, &Barrow::place).add("section", &Barrow::section).columns;
  if (part == "pickups") {
    return placed(level, level.pickups, [&](const Pickup& p) { return level.spots[p.spot].place; })
        .add("kind", &Pickup::kind)
        .add("key", &Pickup::key)
        .columns;
  }
  return placed(level, level.props, &Prop::place)
      .add("name", &Prop::name)
      .add("facing", &Prop::facing)
      .columns;
}

}  // namespace wieven
