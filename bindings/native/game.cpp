// A game that Python steps, and what its player can know.
#include <optional>

#include "bindings/native/module.hpp"
#include "sim/agents/agent.hpp"
#include "sim/runs/replay.hpp"

namespace wieven::bindings {

namespace {

/// An Input's fields, in order.
using Keys =
    std::tuple<std::int8_t, std::int8_t, std::int16_t, std::int8_t, bool, bool, bool, bool, bool>;

Keys keys_of(const Input& i) {
  return {i.forward, i.left, i.turn, i.pitch, i.sprint, i.light, i.map, i.fire, i.flashbang};
}

py::tuple pair_of(Vec2 v) { return py::make_tuple(v.x, v.y); }

/// The ways out of every spot that can be made out from the player's, nearest first.
py::list ways_in_sight(const Observation& seen) {
  py::list ways;
  std::vector<int> spots{seen.spot()};
  std::array<Observation::Opening, Observation::most_openings> found;
  for (std::size_t next = 0; next < spots.size(); ++next) {
    const int from = spots[next];
    for (const auto& way : std::span(found).first(seen.openings(from, found))) {
      ways.append(py::make_tuple(from, way.to, pair_of(way.at), way.on_loop,
                                 seen.ends_in_sight(from, way.to)));
      if (std::ranges::count(spots, way.to) == 0) spots.push_back(way.to);
    }
  }
  return ways;
}

py::list route_on_map(const Observation& seen, const Level& level) {
  constexpr int most_spots = 256;
  std::array<int, most_spots> spots{};
  py::list route;
  for (const int spot : std::span(spots).first(seen.read_map(seen.spot(), spots))) {
    route.append(
        py::make_tuple(spot, pair_of(level.spots[spot].place.at), seen.map_shows_fork(spot)));
  }
  return route;
}

py::dict observe(const Game& game) {
  const Observation seen(game);
  const Player& self = seen.self();
  const int tick = seen.tick();
  py::list figures;
  seen.for_each_figure([&](const Figure& f) {
    figures.append(py::make_tuple(f.id, pair_of(f.bearing), f.distance, name_of(f.pose), f.silent));
  });
  const Whisper whisper = seen.whisper();
  return py::dict(
      "tick"_a = tick, "at"_a = pair_of(self.at()), "facing"_a = pair_of(self.facing),
      "spot"_a = seen.spot(), "moved"_a = self.moved, "health"_a = self.health,
      "hurt"_a = seen.hurt(), "stamina"_a = self.stamina, "winded"_a = self.winded,
      "sprinting"_a = self.sprinting, "lit"_a = self.lit, "map"_a = self.map,
      "flashlight_ready"_a = self.shot_cooldown.progress(tick),
      "flashbang_ready"_a = self.flashbang_cooldown.progress(tick),
      "winding_up"_a = self.winding_up, "light_dead"_a = !self.darkness.over(tick),
      "keys"_a = self.keys, "sight"_a = seen.sight(), "figures"_a = figures,
      "whisper"_a = py::make_tuple(whisper.loudness, pair_of(whisper.bearing), whisper.rushing),
      "ways"_a = ways_in_sight(seen), "route"_a = route_on_map(seen, *game.level));
}

/// A recording, and perhaps a built-in agent who looks on and says what it would do.
struct Session {
  Recording recording;
  std::optional<Agent> adviser;  ///< Its habits live in the recording's scenario.
  Input advice;
  Events events;  ///< Of the last call to `step`.

  Session(const Scenario& scenario, std::shared_ptr<const Level> level, Seed seed,
          const std::optional<std::string>& agent)
      : recording(scenario, std::move(level), "python", seed), events(recording.events()) {
    if (agent) adviser.emplace(scenario.habits(agent_named(*agent)), seed, Observation(game()));
    advise();
  }

  const Game& game() const { return recording.game(); }

  void advise() {
    if (adviser && !game().over()) advice = adviser->act(Observation(game()));
  }

  void step(const Keys& keys, int ticks) {
    const Input input = std::apply([](auto... field) { return Input{field...}; }, keys);
    events.clear();
    for (; ticks > 0 && !game().over(); --ticks) {
      recording.step(input);
      events.insert(events.end(), recording.events().begin(), recording.events().end());
      advise();
    }
  }
};

void bind(py::module_& module) {
  py::classh<Session>(module, "Session")
      .def(py::init<const Scenario&, std::shared_ptr<const Level>, Seed,
                    const std::optional<std::string>&>())
      .def("copy", [](const Session& session) { return session; })
      .def("step", &Session::step)
      .def("observe", [](const Session& session) { return observe(session.game()); })
      .def("advice", [](const Session& session) { return keys_of(session.advice); })
      .def("tick", [](const Session& session) { return session.game().tick; })
      .def("outcome", [](const Session& session) { return name_of(session.game().outcome); })
      .def("tension", [](const Session& session) { return session.game().tension.value; })
      .def("progress", [](const Session& session) { return session.game().journey.progress; })
      .def("replay", [](Session& session) { return session.recording.replay(); })
      .def("events", [](const Session& session) {
        py::list events;
        for (const Event& e : session.events)
          events.append(
              py::make_tuple(e.tick, name_of(e.kind), e.subject, e.value, pair_of(e.place.at)));
        return events;
      });
  module.attr("FULL_STICK") = full_stick;
  module.attr("TURN_UNITS_PER_RADIAN") = turn_units_per_radian;
  module.attr("KEY_KINDS") = limits::key_kinds;
  module.attr("MOST_FIGURES") = wief_slots;
}

const Part part(3, bind);

}  // namespace

}  // namespace wieven::bindings
