#include "sim/runs/replay.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "sim/agents/agent.hpp"

namespace wieven {

Game Replay::state_at(int tick) const {
  Game game{level.get(), &scenario.rules()};
  tick = std::clamp(tick, 0, last_tick());
  states.restore(tick, game);
  if (level->pickups.empty()) return game;
  for (const Event& event : events) {
    if (event.tick > tick) break;
    if (event.kind == EventKind::unlocked) {
      game.journey.opened |= OpenLocks{1} << event.subject;
      --game.player.keys[level->lock_keys[event.subject]];
    } else if (event.kind == EventKind::pickup) {
      game.journey.take(event.subject);
      if (const Pickup& pickup = level->pickups[event.subject]; pickup.kind == PickupKind::key)
        ++game.player.keys[pickup.key];
    }
  }
  return game;
}

std::span<const Event> Replay::events_at(int tick) const {
  const auto found = std::ranges::equal_range(events, tick, {}, &Event::tick);
  return {found.begin(), found.end()};
}

std::uint64_t Replay::verify() const {
  Recording again(scenario, level, player, seed, start_section);
  for (const Input& input : inputs) again.step(input);
  const Replay& result = again.replay();
  if (result.hash == hash) return hash;
  const auto differs = std::ranges::mismatch(states.game.values, result.states.game.values).in1 -
                       states.game.values.begin();
  throw InputError(fmt::format(
      "the replay was made under rules version {} and plays out differently under version {}, by "
      "tick {}; its stored states can still be watched",
      made_under, rules_version, differs / std::ssize(states.game.names)));
}

Recording::Recording(Scenario scenario, std::shared_ptr<const Level> level, std::string player,
                     Seed seed, int start_section)
    : replay_{std::move(scenario), std::move(level), std::move(player), seed, start_section},
      game_(start_game(*replay_.level, replay_.scenario.rules(), seed, events_, start_section)),
      measures_(game_) {
  keep();
}

void Recording::keep() {
  replay_.states.add(game_);
  replay_.events.insert(replay_.events.end(), events_.begin(), events_.end());
  replay_.hash = combine(replay_.hash, state_hash(game_));
}

void Recording::step(Input input) {
  if (game_.over()) return events_.clear();
  wieven::step(game_, input, events_);
  measures_.watch(game_, events_);
  replay_.inputs.push_back(input);
  keep();
}

const Replay& Recording::replay() {
  replay_.record = measures_.finish(game_);
  return replay_;
}

Replay replay_run(const Scenario& scenario, const BatchPlan& plan, std::int64_t run) {
  const Seed seed = level_seed(plan.seed, run);
  Recording recording(
      scenario, plan.level ? plan.level : std::make_shared<const Level>(generate(scenario, seed)),
      std::string(name_of(plan.agent)), seed);
  const Observation seen(recording.game());
  Agent agent(scenario.habits(plan.agent), seed, seen);
  while (!recording.game().over()) recording.step(agent.act(seen));
  Replay replay = recording.replay();
  replay.record.run = run;
  return replay;
}

}  // namespace wieven
