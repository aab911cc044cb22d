#include "viewer/app/session.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "sim/agents/agent.hpp"

namespace wieven::viewer {

namespace {

std::unique_ptr<Recording> begin_run(const Source& source) {
  const Seed seed = source.game_seed();
  const auto level =
      source.level ? source.level : std::make_shared<const Level>(generate(source.scenario, seed));
  if (source.section >= std::ssize(level->sections)) {
    throw InputError(fmt::format("--section {}: this level has sections 0 to {}", source.section,
                                 level->sections.size() - 1));
  }
  return std::make_unique<Recording>(
      source.section == none ? source.scenario : source.scenario.replace({{"wieven.damage", 0}}),
      level, source.agent ? std::string(name_of(*source.agent)) : "human", seed, source.section);
}

Replay played_by_agent(const Source& source) {
  const std::unique_ptr<Recording> recording = begin_run(source);
  const Observation seen(recording->game());
  Agent agent(source.scenario.habits(*source.agent), source.game_seed(), seen);
  while (!recording->game().over()) recording->step(agent.act(seen));
  Replay replay = recording->replay();
  replay.record.run = source.run.value_or(0);
  return replay;
}

}  // namespace

Session::Session(const Source& source) {
  if (source.replay || source.agent) {
    replay_ = &watched_.emplace(source.replay ? *source.replay : played_by_agent(source));
    before_ = now_ = replay_->state_at(0);
  } else {
    recording_ = begin_run(source);
    replay_ = &recording_->replay();
    before_ = now_ = recording_->game();
  }
}

Events Session::advance(double elapsed, const std::function<Input()>& input) {
  Events events;
  for (blend_ += elapsed; blend_ > 1 && !over(); --blend_) {
    before_ = now_;
    if (live()) recording_->step(input());
    now_ = live() ? recording_->game() : replay_->state_at(now_.tick + 1);
    const std::span<const Event> fresh = replay_->events_at(now_.tick);
    events.insert(events.end(), fresh.begin(), fresh.end());
  }
  blend_ = std::min(blend_, 1.0);
  return events;
}

void Session::seek(int tick, const std::function<Input()>& input) {
  if (live()) {
    advance(std::max(0, tick - now_.tick), input);
  } else {
    before_ = now_ = replay_->state_at(tick);
    blend_ = 1;
  }
}

void Session::mark() {
  if (live()) return recording_->mark();
  watched_->marks.insert(std::ranges::upper_bound(watched_->marks, now_.tick), now_.tick);
}

}  // namespace wieven::viewer
