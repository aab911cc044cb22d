// Batches, replays and the tension model.
#include <pybind11/numpy.h>

#include "bindings/native/module.hpp"
#include "sim/runs/forks.hpp"

namespace wieven::bindings {

namespace {

using Numbers = py::array_t<double, py::array::c_style | py::array::forcecast>;

template <class T>
py::array_t<T> grid_of(const std::vector<T>& values, py::ssize_t columns) {
  return py::array_t<T>({std::ssize(values) / columns, columns}, values.data());
}

py::tuple sheet_of(const Sheet& sheet) {
  return py::make_tuple(sheet.names, grid_of(sheet.values, std::ssize(sheet.names)));
}

py::dict event_table(const Events& events) {
  return to_python(Tabulator(events)
                       .add("tick", &Event::tick)
                       .add("time", [](const Event& e) { return seconds(e.tick); })
                       .add("kind", &Event::kind)
                       .add("subject", &Event::subject)
                       .add("value", &Event::value)
                       .add("cell", [](const Event& e) { return e.place.cell; })
                       .add("x", [](const Event& e) { return e.place.at.x; })
                       .add("y", [](const Event& e) { return e.place.at.y; })
                       .columns);
}

py::tuple run_batch(const Scenario& scenario, const std::string& agent, Seed seed,
                    std::int64_t first, std::int64_t runs, std::shared_ptr<const Level> level,
                    int threads, const py::object& progress) {
  const BatchPlan plan{agent_named(agent), seed, runs, first, std::move(level)};
  const Workforce workforce = watched(threads, progress);
  const Batch batch = released([&] { return simulate(scenario, plan, workforce); });
  return py::make_tuple(
      to_python(run_columns(batch.runs)),
      py::dict("time"_a = grid_of(batch.bands.by_time.counts, Bands::columns),
               "progress"_a = grid_of(batch.bands.by_progress.counts, Bands::columns),
               "section"_a = py::array_t<std::int64_t>(std::ssize(batch.section_runs),
                                                       batch.section_runs.data())));
}

Numbers tension_of(const Scenario& scenario, double time_step, const Numbers& distance,
                   const Numbers& enemies, const Numbers& damage) {
  if (enemies.size() != distance.size() || damage.size() != distance.size())
    throw py::value_error("the traces differ in length");
  const TensionRules& rules = scenario.rules().tension;
  const TensionRates rates(rules, time_step);
  Numbers values(distance.size());
  Tension tension;
  for (py::ssize_t i = 0; i < distance.size(); ++i) {
    const auto at = [&](const Numbers& trace) { return static_cast<float>(trace.data()[i]); };
    tension.feel(rules, rates, {at(distance), at(enemies), at(damage)});
    values.mutable_data()[i] = tension.value;
  }
  return values;
}

Numbers floor_heights(const Level& level, const Numbers& cell, const Numbers& x, const Numbers& y) {
  Numbers heights(cell.size());
  for (py::ssize_t i = 0; i < cell.size(); ++i) {
    heights.mutable_at(i) =
        floor_height(level, {static_cast<int>(cell.at(i)), narrow({x.at(i), y.at(i)})});
  }
  return heights;
}

void bind_replays(py::module_& module) {
  py::classh<Replay>(module, "Replay")
      .def_property_readonly("scenario", [](const Replay& replay) { return replay.scenario; })
      .def_readonly("level", &Replay::level)
      .def_readonly("player", &Replay::player)
      .def_readonly("hash", &Replay::hash)
      .def_readonly("marks", &Replay::marks)
      .def("verify", &Replay::verify, NoGil())
      .def("record", [](const Replay& replay) { return to_python(run_columns({replay.record})); })
      .def("events", [](const Replay& replay) { return event_table(replay.events); })
      .def("states", [](const Replay& replay) { return sheet_of(replay.states.game); })
      .def("wieven", [](const Replay& replay) { return sheet_of(replay.states.wieven); })
      .def("suspense", [](const Replay& replay, const std::string& agent, int every, int futures,
                          Seed seed, int threads, const py::object& progress) {
        const Workforce workforce = watched(threads, progress);
        return to_python(released([&] {
          return suspense_along(replay, {agent_named(agent), every, futures, seed}, workforce);
        }));
      });
  module.def(
      "replay_run",
      [](const Scenario& scenario, const std::string& agent, Seed seed, std::int64_t run,
         std::shared_ptr<const Level> level) {
        return replay_run(scenario, {agent_named(agent), seed, 0, 0, std::move(level)}, run);
      },
      NoGil());
  module.def("write_replay", &write_replay, NoGil());
  module.def("read_replay", &read_replay, NoGil());
}

void bind(py::module_& module) {
  bind_replays(module);
  module.def("simulate", &run_batch);
  module.def("time_step", [](const Scenario& scenario) {
    return seconds(TensionBands::time_step(scenario.rules()));
  });
  module.def("tension", &tension_of);
  module.def("floor_heights", &floor_heights);
  module.def("generation_events",
             [](const Layout& layout) { return event_table({generation_event(layout)}); });
  module.attr("BAND_UNIT") = Bands::unit;
  module.attr("OUTCOMES") = names_of(Outcome{});
  module.attr("PHASES") = names_of(Phase{});
  module.attr("WIEF_STATES") = names_of(WiefState{});
  module.attr("PEAK_LEVEL") = peak_level;
  module.attr("REST_LEVEL") = rest_level;
}

const Part part(2, bind);

}  // namespace

}  // namespace wieven::bindings
