// Exact routes, and the analyses of a dungeon's graph.
#include "bindings/native/module.hpp"
#include "core/analysis/exact.hpp"
#include "core/analysis/solve.hpp"
#include "core/analysis/structure.hpp"
#include "core/analysis/wander.hpp"
#include "sim/scenario/scenario.hpp"

namespace wieven::bindings {

namespace {

/// Runs `work` on a budget, without the GIL, until Ctrl-C.
template <class Job>
auto within(std::int64_t steps, Job work) {
  const py::object no_progress = py::none();
  Budget budget(steps, watched(1, no_progress).watcher);
  return released([&] { return work(budget); });
}

template <class Subject>
auto table_of(Columns (*make)(const Subject&, Budget&)) {
  return [make](const Subject& subject, std::int64_t steps) {
    return to_python(within(steps, [&](Budget& budget) { return make(subject, budget); }));
  };
}

void bind_routes(py::module_& module) {
  py::classh<RouteStates>(module, "RouteStates")
      .def(py::init(
          [](const Scenario& scenario, std::shared_ptr<const World> world, std::int64_t steps) {
            return within(steps, [&](Budget& budget) {
              return enumerate_routes(std::move(world), scenario.generator().route, budget);
            });
          }))
      .def("__len__", [](const RouteStates& all) { return all.states.size(); })
      .def("totals",
           [](const RouteStates& all) {
             RouteTotals totals = released([&] { return route_totals(all); });
             return py::dict("failure_probability"_a = totals.failure_probability,
                             "success_probability"_a = totals.success_probability,
                             "route_count"_a = totals.route_count, "entropy"_a = totals.entropy,
                             "failures"_a = to_python(std::move(totals.failures)),
                             "waypoints"_a = to_python(std::move(totals.waypoints)),
                             "links"_a = to_python(std::move(totals.links)));
           })
      .def("steps", table_of(step_distribution))
      .def("lengths", table_of(length_distribution))
      .def("routes", table_of(list_routes));
}

Dungeon dungeon_from(const std::vector<std::pair<std::string, std::string>>& rooms,
                     const std::vector<std::tuple<int, int, std::string, double>>& doors) {
  std::vector<MarkedRoom> marked_rooms;
  std::vector<MarkedDoor> marked_doors;
  marked_rooms.reserve(rooms.size());
  marked_doors.reserve(doors.size());
  for (const auto& [id, label] : rooms) marked_rooms.push_back({id, label});
  for (const auto& [from, to, label, length] : doors)
    marked_doors.push_back({from, to, label, length});
  return read_marks(marked_rooms, std::move(marked_doors));
}

py::list deeds_of(const Dungeon& dungeon) {
  py::list deeds;
  for (const Dungeon::Deed& deed : dungeon.deeds)
    deeds.append(py::make_tuple(name_of(deed.kind), deed.mark, deed.room, deed.other));
  return deeds;
}

py::tuple solve(const Dungeon& dungeon, std::int64_t steps) {
  const Verdict verdict = within(steps, [&](Budget& b) { return solve_dungeon(dungeon, b); });
  return py::make_tuple(verdict.path, verdict.obstacle);
}

py::list softlocks(const Dungeon& dungeon, std::int64_t steps) {
  py::list rows;
  for (const Softlock& row : within(steps, [&](Budget& b) { return find_softlocks(dungeon, b); }))
    rows.append(py::make_tuple(row.path, row.deeds, row.first));
  return rows;
}

py::dict wandering(const Dungeon& dungeon, const std::vector<double>& mistakes,
                   std::int64_t steps) {
  const auto rows = within(steps, [&](Budget& b) { return wander(dungeon, mistakes, b); });
  return to_python(Tabulator(rows)
                       .add("escape_probability", &Wandering::escape_probability)
                       .add("length", &Wandering::length)
                       .add("doors", &Wandering::doors)
                       .add("wrong_turns", &Wandering::wrong_turns)
                       .columns);
}

void bind(py::module_& module) {
  bind_routes(module);
  py::classh<Dungeon>(module, "Dungeon")
      .def(py::init(&dungeon_from))
      .def_readonly("start", &Dungeon::start)
      .def_readonly("goals", &Dungeon::goals)
      .def("deeds", &deeds_of)
      .def("solve", &solve)
      .def("softlocks", &softlocks)
      .def("wander", &wandering)
      .def("centrality", table_of(centrality_of))
      .def("structure",
           [](const Dungeon& dungeon) {
             Structure structure = released([&] { return structure_of(dungeon); });
             return py::make_tuple(to_python(std::move(structure.rooms)),
                                   to_python(std::move(structure.links)));
           })
      .def("escape_routes", [](const Dungeon& dungeon, int from, bool share_rooms,
                               std::int64_t steps) {
        const Apart apart = share_rooms ? Apart::doors : Apart::rooms;
        return within(steps, [&](Budget& b) { return escape_routes(dungeon, from, apart, b); });
      });
  module.def("marks_in", &marks_in);
  module.def("placed_keys", [](const Level& level) {
    std::vector<std::pair<int, std::string>> keys;
    keys.reserve(level.layout.plan.keys.size());
    for (const PlacedKey& key : level.layout.plan.keys)
      keys.emplace_back(key.tile, level.layout.plan.key_names[key.key]);
    return keys;
  });
  module.attr("MOST_ROOMS") = limits::waypoints;
  module.attr("MOST_DOORS") = limits::waypoints * limits::links_per_waypoint;
  module.attr("MOST_GRAPH_BYTES") = limits::scenario_bytes;
}

const Part part(2, bind);

}  // namespace

}  // namespace wieven::bindings
