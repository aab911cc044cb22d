// A loader may refuse its input with InputError. Whatever it accepts must be safe to play.
#include <cstdlib>

#include "core/base/errors.hpp"
#include "core/level/level_file.hpp"
#include "core/level/tables.hpp"
#include "sim/runs/replay.hpp"
#include "sim/runs/run.hpp"

namespace {

using namespace wieven;

constexpr int ticks_played = 400;

void play(const Level& level, const Scenario& scenario) {
  Events events;
  Run run(start_game(level, scenario.rules(), 1, events), scenario.habits(AgentKind::expert), 1);
  Measures measures(run.game);
  while (!run.game.over() && run.game.tick < ticks_played) {
    run.advance(events);
    measures.watch(run.game, events);
  }
  measures.finish(run.game);
}

void load_scenario(std::string_view text) {
  const Scenario scenario = Scenario::parse(text, "fuzz");
  check(scenario.generator());
  Scenario::parse(scenario.complete_toml(), "again");
  if (Layout layout = lay_out(scenario.generator(), 1); layout.ok())
    play(build(scenario.generator(), std::move(layout)), scenario);
}

void load_level(std::string_view text) {
  static const Scenario eager =
      Scenario::load("trail").replace({{"director.grace", 0}, {"director.interval", 0.5}});
  const Level level = read_level(text, "fuzz").level;
  for (const char* part : {"obstacles", "spots", "sections", "barrows", "pickups", "props"})
    level_table(level, part);
  decision_table(level.layout);
  section_at(level, level.spots[level.exit].place);
  play(level, eager);
}

void load_replay(std::string_view text) {
  const Replay replay = read_replay(text, "fuzz");
  for (int tick = 0; tick <= replay.last_tick(); ++tick) replay.state_at(tick).enabled_sections();
  run_columns({replay.record});
  replay.verify();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const given = std::getenv("WIEVEN_FUZZ_LOADER");
  const std::string_view loader = given != nullptr ? given : "scenario";
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    (loader == "level" ? load_level : loader == "replay" ? load_replay : load_scenario)(text);
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
