#include "bindings/native/module.hpp"
#include "core/level/level_file.hpp"
#include "core/level/tables.hpp"
#include "sim/runs/routes.hpp"

namespace wieven::bindings {

namespace {

void bind(py::module_& module) {
  py::classh<World>(module, "World")
      .def("table", [](const World& world,
                       std::string_view part) { return to_python(world_table(world, part)); })
      .def_readonly("start", &World::start)
      .def_readonly("exit", &World::exit);

  py::classh<Layout>(module, "Layout")
      .def_readonly("seed", &Layout::seed)
      .def_readonly("world", &Layout::world)
      .def_readonly("route", &Layout::route)
      .def_readonly("explanation", &Layout::explanation)
      .def("reason", [](const Layout& layout) { return name_of(layout.failure); })
      .def("decisions", [](const Layout& layout) { return to_python(decision_table(layout)); });

  py::classh<Level>(module, "Level")
      .def_readonly("layout", &Level::layout)
      .def_readonly("start", &Level::start)
      .def_readonly("exit", &Level::exit)
      .def_readonly("solution_length", &Level::solution_length)
      .def("table", [](const Level& level, std::string_view part) {
        return to_python(level_table(level, part));
      });

  module.def(
      "lay_out",
      [](const Scenario& scenario, Seed seed) { return lay_out(scenario.generator(), seed); },
      NoGil());
  module.def(
      "build",
      [](const Scenario& scenario, const Layout& layout) {
        return build(scenario.generator(), layout);
      },
      NoGil());
  module.def("level_seed", &level_seed);
  module.def("write_level", &write_level, NoGil());
  module.def(
      "read_level",
      [](std::string_view text, const std::string& file) {
        StoredLevel stored = read_level(text, file);
        return std::pair(std::move(stored.level), std::move(stored.scenario));
      },
      NoGil());
  module.def("level_schema", &level_schema);
  module.attr("MOST_LEVEL_BYTES") = limits::level_bytes;

  module.def(
      "routes", [](const Scenario& scenario, Seed seed, std::int64_t first, std::int64_t count,
                   const Level* level, int threads, const py::object& progress) {
        const RoutesPlan plan{seed, count, first, level != nullptr ? level->layout.world : nullptr};
        const Workforce workforce = watched(threads, progress);
        return to_python(released([&] { return sample_routes(scenario, plan, workforce); }));
      });
}

const Part part(1, bind);

}  // namespace

}  // namespace wieven::bindings
