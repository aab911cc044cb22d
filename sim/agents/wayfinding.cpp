#include "sim/agents/wayfinding.hpp"

#include <numeric>
#include <utility>

namespace wieven {

namespace {

constexpr float arrived_within = 0.4F;  ///< Metres. More than half of the longest step.

bool dares_to_read(const Observation& seen, const Habits& habits, const Danger& danger) {
  return seen.has_map() && !(danger.present && danger.distance < habits.map_nerve);
}

}  // namespace

void Wayfinder::start(const Observation& seen) {
  from_ = target_ = seen.spot();
  from_at_ = target_at_ = seen.self().at();
}

void Wayfinder::memorise(const Observation& seen, const Habits& habits) {
  std::array<int, 160> route{};
  const int count = seen.read_map(target_, route);
  turning_count_ = next_turning_ = 0;
  int forks = 0;
  int i = 0;
  for (; i + 1 < count && forks < habits.map_forks; ++i) {
    const bool fork = seen.map_shows_fork(route[i]);
    if (fork || i == 0) turnings_[turning_count_++] = {route[i], route[i + 1]};
    forks += fork ? 1 : 0;
    if (fork)
      seen.for_each_loop_on_map(
          route[i], [&](int to) { loops_[loop_count_++ % loops_.size()] = {route[i], to}; });
  }
  knows_the_rest_ = i + 1 >= count;
  forget_at_ = seen.tick() + habits.map_memory;
  lost_ = false;
}

std::uint8_t& Wayfinder::tries(int fork, int way) {
  // Two ways must not share a count, or the one to the exit could look well trodden for ever.
  constexpr std::size_t probes = 8;
  const std::uint64_t hash = combine(fork, way);
  const auto name = static_cast<std::uint16_t>(hash >> 48);
  Tally* least = &tallies_[hash % tallies_.size()];
  for (std::size_t i = 0; i < probes; ++i) {
    Tally& tally = tallies_[(hash + i) % tallies_.size()];
    if (tally.way == name) return tally.tries;
    if (tally.tries < least->tries) least = &tally;
  }
  *least = {name, 0};
  return least->tries;
}

int Wayfinder::recall(const Observation& seen) {
  if (seen.tick() > forget_at_) next_turning_ = turning_count_;
  if (next_turning_ == turning_count_ || turnings_[next_turning_].spot != target_) return none;
  return turnings_[next_turning_++].onward;
}

/// The least walked way that is not seen to end, and of those, likely the straightest. When
/// chased it keeps to a loop, which cannot end blind.
int Wayfinder::guess(const Observation& seen, std::span<const Observation::Opening> ways,
                     const Danger& danger, Random& chance) {
  constexpr float blind = 1000;
  constexpr float walked = 4;
  constexpr float refuge = 2;
  constexpr float straightness = 0.25F;
  const Vec2 heading = unit(target_at_ - from_at_);
  int best = none;
  float best_appeal = 0;
  for (const Observation::Opening& way : ways) {
    const float appeal =
        chance.share() + straightness * dot(heading, unit(way.at - target_at_)) -
        walked * static_cast<float>(tries(target_, way.to) + (way.to == from_ ? 1 : 0)) -
        (seen.ends_in_sight(target_, way.to) ? blind : 0) +
        (danger.attacking && way.on_loop ? refuge : 0);
    if (best != none && appeal <= best_appeal) continue;
    best = way.to;
    best_appeal = appeal;
  }
  return best;
}

/// The other way round a loop, if an attacker is in the way that it meant to take.
int Wayfinder::way_round(std::span<const Observation::Opening> ways,
                         const Observation::Opening& meant, const Danger& danger) const {
  constexpr float in_the_way = 0.7F;  // The cosine between her and a way.
  const auto toward_her = [&](const Observation::Opening& way) {
    return dot(unit(way.at - target_at_), danger.bearing);
  };
  if (!danger.attacking || !meant.on_loop || toward_her(meant) < in_the_way) return meant.to;
  const auto other = std::ranges::find_if(ways, [&](const Observation::Opening& way) {
    return way.on_loop && way.to != from_ && toward_her(way) < in_the_way;
  });
  return other == ways.end() ? meant.to : other->to;
}

bool Wayfinder::has_new_key(const Observation& seen) {
  const auto& keys = seen.self().keys;
  const int before = std::exchange(keys_, std::accumulate(keys.begin(), keys.end(), 0));
  return keys_ > before;
}

void Wayfinder::arrive(const Observation& seen, const Habits& habits, const Danger& danger,
                       Random& chance) {
  std::array<Observation::Opening, Observation::most_openings> buffer;
  const std::span ways(buffer.data(), seen.openings(target_, buffer));
  if (ways.empty()) return;
  for (const Turning& loop : std::span(loops_).first(std::min(loop_count_, loops_.size()))) {
    if (loop.spot != target_) continue;
    for (Observation::Opening& way : ways) way.on_loop |= way.to == loop.onward;
  }
  const auto find = [&](int spot) {
    return std::ranges::find(ways, spot, &Observation::Opening::to);
  };
  // With a key the route changes, and turning back is as likely to be right as going on.
  const bool new_key = has_new_key(seen);
  if (new_key) {
    lost_ = true;
    next_turning_ = turning_count_;
  }
  const bool fork = ways.size() > (new_key || find(from_) == ways.end() ? 1 : 2);

  auto way = find(recall(seen));
  if (way == ways.end() && fork) {
    const auto came_by = find(from_);
    const bool went_round = came_by != ways.end() && came_by->on_loop && tries(target_, from_) > 0;
    lost_ = lost_ || went_round;
    const bool just_read = forget_at_ == seen.tick() + habits.map_memory;
    const bool wants_map = lost_ ? habits.map_use > 0 : chance.chance(habits.map_use);
    if (!just_read && (reading_ || wants_map) && dares_to_read(seen, habits, danger)) {
      reading_ = true;
      return;
    }
    way = find(guess(seen, ways, danger, chance));
  } else if (way == ways.end()) {
    way = ways.front().to == from_ ? ways.end() - 1 : ways.begin();
    if (find(from_) != ways.end() && seen.ends_in_sight(target_, way->to)) way = find(from_);
    if (way->to == from_) {
      lost_ = true;
      next_turning_ = turning_count_;
    }
  }
  if (const int round = way_round(ways, *way, danger); round != way->to) {
    way = find(round);
    next_turning_ = turning_count_;
  }
  if (fork) {
    for (const int walked : {from_, way->to})
      tries(target_, walked) += tries(target_, walked) < UINT8_MAX ? 1 : 0;
  }
  set_out_at_ = seen.tick();
  from_ = target_;
  from_at_ = target_at_;
  target_ = way->to;
  target_at_ = way->at;
}

Vec2 Wayfinder::steer(const Observation& seen, const Habits& habits, const Danger& danger,
                      Random& chance) {
  if (reading_) {
    read_ticks_ += seen.self().map == 1 ? 1 : 0;
    const bool done = read_ticks_ > habits.map_time;
    if (done) memorise(seen, habits);
    if (done || !dares_to_read(seen, habits, danger)) {
      reading_ = false;
      read_ticks_ = 0;
    }
  }
  Vec2 offset = target_at_ - seen.self().at();
  if (squared(offset) < arrived_within * arrived_within) {
    if (reading_ && seen.self().map > 0 && !habits.map_ahead) return {};
    arrive(seen, habits, danger, chance);
    offset = target_at_ - seen.self().at();
    const bool out_of_turnings =
        next_turning_ == turning_count_ && (!knows_the_rest_ || seen.tick() > forget_at_);
    if (habits.map_ahead && habits.map_use > 0 && out_of_turnings && !danger.present &&
        seen.has_map())
      reading_ = true;
    if (squared(offset) < arrived_within * arrived_within && reading_) return {};
  }
  // It holds its course for as long as that leads to the spot.
  constexpr float leeway = 0.05F;  // Metres.
  if (std::abs(cross(toward_, offset)) > leeway || dot(toward_, offset) <= 0)
    toward_ = unit(offset);
  return toward_;
}

Vec2 Wayfinder::back(const Observation& seen) const {
  // Across a loop, each step back can turn the Wief round too, and the two would dance for ever.
  constexpr int stand_off = ticks(20);
  if (seen.tick() - set_out_at_ > stand_off) return unit(target_at_ - seen.self().at());
  const Vec2 offset = from_at_ - seen.self().at();
  return squared(offset) < arrived_within * arrived_within ? Vec2{} : unit(offset);
}

}  // namespace wieven
