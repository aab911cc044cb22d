#include "sim/runs/forks.hpp"

#include "sim/game/stages.hpp"
#include "sim/pacing/rising.hpp"
#include "sim/pacing/suspense.hpp"
#include "sim/runs/run.hpp"

namespace wieven {

void redraw_unknown(Game& game, Seed seed) {
  game.director.chance = Random(seed, Stream::director);
  game.wieven_chance = Random(seed, Stream::wieven);
  Random chance(seed, Stream::fork);
  const Rules& rules = *game.rules;
  for (const int slot : game.slots()) {
    Wief& wief = game.wieven[slot];
    // No one can tell when a stalker will come.
    if (wief.state == WiefState::stalking) {
      const int longest = wief.since + rules.wieven.stalk_time * 3 / 2;
      wief.until = chance.integer(game.tick, std::max(game.tick, longest));
    }
    const bool known = wief.seen || wief.apart < rules.player.hearing ||
                       (wief.seen_at != none && game.tick - wief.seen_at < rules.wieven.memory);
    if (known || wief.state > WiefState::stalking) continue;
    const float metres = chance.between(rules.player.hearing,
                                        std::max(rules.player.hearing, rules.director.furthest));
    if (const auto place = pick_hiding_place(game, chance, metres)) {
      wief.place = *place;
      wief.line = {};
      wief.senses_player = false;
      wief.apart = walking_distance(game, *place, wief.to_player);
    }
  }
}

namespace {

struct Moment {
  Run run;
  Belief belief;
  double surprise_squared = 0;
};

Run played_on(Run run, Seed seed, int until, const std::atomic<bool>& stop) {
  thread_local Events events;
  run.agent.reseed(seed);
  while (!run.game.over() && run.game.tick < until && !stop.load(std::memory_order_relaxed))
    run.advance(events);
  return run;
}

/// A bot's run is forked with the bot's own memory. A person's is taken over by a fresh agent.
std::vector<Moment> moments_of(const Replay& replay, const ForkPlan& plan) {
  const Habits& habits = replay.scenario.habits(plan.agent);
  const bool own_run = replay.player == name_of(plan.agent);
  Events events;
  Run run(
      start_game(*replay.level, replay.scenario.rules(), replay.seed, events, replay.start_section),
      habits, replay.seed);
  std::vector<Moment> moments;
  for (const Input& input : replay.inputs) {
    if (run.game.tick % plan.every == 0)
      moments.push_back({own_run ? run : Run(run.game, habits, replay.seed)});
    if (own_run) run.agent.act(Observation(run.game));
    step(run.game, input, events);
  }
  moments.push_back({own_run ? run : Run(run.game, habits, replay.seed)});
  return moments;
}

}  // namespace

Columns suspense_along(const Replay& replay, const ForkPlan& plan, const Workforce& workforce) {
  replay.verify();
  std::vector<Moment> moments = moments_of(replay, plan);
  share_out(workforce, std::ssize(moments), 1,
            [&](int, std::int64_t index, std::int64_t, const std::atomic<bool>& stop) {
              const Run& now = moments[index].run;
              const auto fork = [&](Run run, Seed seed, int until) {
                redraw_unknown(run.game, seed);
                return played_on(run, seed, until, stop);
              };
              moments[index].belief = estimate_belief(
                  plan.futures, combine(plan.seed, index),
                  [&](Seed seed) { return fork(now, seed, now.game.tick + plan.every); },
                  [&](const Run& next, Seed seed) {
                    return fork(next, seed, INT32_MAX).game.outcome == Outcome::escaped;
                  });
            });
  for (std::size_t i = 1; i < moments.size(); ++i)
    moments[i].surprise_squared = surprise_squared(moments[i - 1].belief, moments[i].belief);
  return Tabulator(moments)
      .add("time", [](const Moment& m) { return seconds(m.run.game.tick); })
      .add("progress", [](const Moment& m) { return m.run.game.journey.progress; })
      .add("tension", [](const Moment& m) { return m.run.game.tension.value; })
      .add("escape", [](const Moment& m) { return m.belief.escape; })
      .add("escape_error",
           [](const Moment& m) { return std::sqrt(std::max(0.0, m.belief.escape_variance)); })
      .add("suspense_squared", [](const Moment& m) { return m.belief.suspense_squared; })
      .add("surprise_squared", &Moment::surprise_squared)
      .columns;
}

}  // namespace wieven
