#include "sim/pacing/measures.hpp"

namespace wieven {

Bands& Bands::operator+=(const Bands& other) {
  for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += other.counts[i];
  return *this;
}

int TensionBands::time_step(const Rules& rules) {
  constexpr int per_step = time_bins * Measures::beat;
  return (rules.player.time_limit + per_step - 1) / per_step * Measures::beat;
}

Measures::Measures(const Game& first, TensionBands* bands)
    : bands_(bands), time_step_(TensionBands::time_step(*first.rules)) {
  record_.level_seed = first.level->layout.seed;
}

namespace {

Cause cause_of(const Game& game, const Wief& striker) {
  const Player& player = game.player;
  if (player.map > 0) return Cause::map_up;
  if (striker.seen_at == none || game.tick - striker.seen_at > game.rules->wieven.strike_time)
    return Cause::struck_unseen;
  if (game.journey.astray) return Cause::wrong_trail;
  if (player.winded) return Cause::out_of_stamina;
  return player.shot_cooldown.over(game.tick) && player.darkness.over(game.tick)
             ? Cause::outfought
             : Cause::on_cooldown;
}

}  // namespace

void Measures::count(const Game& game, const Event& event) {
  using enum EventKind;
  switch (event.kind) {
    case shot: ++record_.shots; break;
    case hit: ++record_.hits; break;
    case banished: ++record_.banished; break;
    case flashbang: ++record_.flashbangs; break;
    case wrong_turn: ++record_.wrong_turns; break;
    case near_miss: ++record_.near_misses; break;
    case sighting:
      if (record_.sightings++ == 0) record_.first_sighting = event.tick;
      break;
    case strike:
      record_.damage += event.value;
      if (game.outcome == Outcome::caught && event.value > 0)
        record_.cause = cause_of(game, game.wieven[event.subject]);
      break;
    default: break;
  }
}

void Measures::sample(const Game& game) {
  const float tension = game.tension.value;
  record_.map_ticks += game.player.map > 0 ? beat : 0;
  record_.lit_ticks += game.player.lit ? beat : 0;
  record_.sprint_ticks += game.player.sprinting ? beat : 0;
  tension_sum_ += tension;
  ++samples_;
  const int bin =
      std::min(static_cast<int>(game.journey.progress * progress_bins), progress_bins - 1);
  sums_[bin] += tension;
  ++counts_[bin];
  if (bands_ != nullptr && game.tick % time_step_ == 0)
    bands_->by_time.add(game.tick / time_step_ - 1, tension);

  // A peak or a rest counts once, until tension has been back across the middle.
  constexpr float middle = (peak_level + rest_level) / 2;
  (tension < middle ? peak_armed_ : rest_armed_) = true;
  if (peak_armed_ && tension > peak_level) {
    peak_armed_ = false;
    if (record_.peaks++ == 0) record_.first_peak = game.tick;
    record_.last_peak = game.tick;
  }
  if (rest_armed_ && tension < rest_level) {
    rest_armed_ = false;
    if (record_.rests++ == 0) record_.first_rest = game.tick;
    record_.last_rest = game.tick;
  }
  lull_ = tension < rest_level ? lull_ + beat : 0;
  stress_ = tension > peak_level ? stress_ + beat : 0;
  record_.longest_lull = std::max(record_.longest_lull, lull_);
  record_.longest_stress = std::max(record_.longest_stress, stress_);
}

RunRecord Measures::finish(const Game& game) const {
  RunRecord record = record_;
  record.outcome = game.outcome;
  record.ticks = game.tick;
  record.end = {game.player.at().x, game.player.at().y,
                floor_height(*game.level, game.player.body.place)};
  record.section = game.journey.section;
  record.progress = game.outcome == Outcome::escaped ? 1 : game.journey.progress;
  if (samples_ == 0) return record;
  record.tension_mean = static_cast<float>(tension_sum_ / samples_);

  std::array<float, progress_bins> curve{};
  std::size_t visited = 0;
  for (int bin = 0; bin < progress_bins; ++bin) {
    if (counts_[bin] == 0) continue;
    const float mean = curve[visited++] = sums_[bin] / static_cast<float>(counts_[bin]);
    const float middle = (static_cast<float>(bin) + 0.5F) / progress_bins;
    record.curve_distance += std::abs(mean - curve_at(game.rules->director.curve, middle));
    if (bands_ != nullptr) bands_->by_progress.add(bin, mean);
  }
  record.curve_distance /= static_cast<float>(visited);
  record.shapes = shapes_of({curve.data(), visited});
  return record;
}

Columns run_columns(const std::vector<RunRecord>& runs) {
  using R = RunRecord;
  const auto time = [](int R::* field) {
    return [field](const R& r) { return r.*field == none ? NAN : seconds(r.*field); };
  };
  const auto gap = [](int R::* count, int R::* first, int R::* last) {
    return [=](const R& r) {
      return r.*count < 2 ? NAN : seconds(r.*last - r.*first) / (r.*count - 1);
    };
  };
  const auto shape = [](float Shapes::* field) {
    return [field](const R& r) { return r.shapes.*field; };
  };
  const auto causes = names_of(Cause{});
  Tabulator table(runs);
  table.add("run", &R::run).add("level_seed", &R::level_seed).add("outcome", &R::outcome);
  table.add("ticks", &R::ticks).add("duration", time(&R::ticks)).add("damage", &R::damage);
  table.add("shots", &R::shots)
      .add("hits", &R::hits)
      .add("banished", &R::banished)
      .add("flashbangs", &R::flashbangs);
  table.add("map_time", time(&R::map_ticks))
      .add("light_time", time(&R::lit_ticks))
      .add("sprint_time", time(&R::sprint_ticks));
  table.add("walked", &R::walked)
      .add("wrong_turns", &R::wrong_turns)
      .add("sightings", &R::sightings);
  table.add("first_sighting", time(&R::first_sighting)).add("near_misses", &R::near_misses);
  table.add("tension_mean", &R::tension_mean).add("tension_peak", &R::tension_peak);
  table.add("peaks", &R::peaks).add("peak_gap", gap(&R::peaks, &R::first_peak, &R::last_peak));
  table.add("rests", &R::rests).add("rest_gap", gap(&R::rests, &R::first_rest, &R::last_rest));
  table.add("longest_lull", time(&R::longest_lull)).add("longest_stress", time(&R::longest_stress));
  table.add("curve_distance", &R::curve_distance);
  table.add("escalating", shape(&Shapes::escalating))
      .add("rise_and_fall", shape(&Shapes::rise_and_fall));
  table.add("surprise", shape(&Shapes::surprise))
      .add("resting_point", shape(&Shapes::resting_point));
  table.add("cliffhanger", shape(&Shapes::cliffhanger))
      .add("denouement", shape(&Shapes::denouement));
  table.add("cause", [](const R& r) { return static_cast<int>(r.cause) - 1; },
            {causes.begin() + 1, causes.end()});
  table.add("x", [](const R& r) { return r.end.x; })
      .add("y", [](const R& r) { return r.end.y; })
      .add("z", [](const R& r) { return r.end.z; });
  table.add("section", &R::section).add("progress", &R::progress);
  return std::move(table.columns);
}

}  // namespace wieven
