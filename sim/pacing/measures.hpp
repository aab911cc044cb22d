// What is measured of a run. Measures watch a game from outside, in memory that does not grow.
#pragma once

#include <array>
#include <span>

#include "core/base/columns.hpp"
#include "sim/game/game.hpp"

namespace wieven {

inline constexpr float peak_level = 0.7F;
inline constexpr float rest_level = 0.2F;
inline constexpr int progress_bins = 40;

/// The first of these that held at the last strike.
enum class Cause : std::uint8_t {
  nothing,
  map_up,
  struck_unseen,
  wrong_trail,
  out_of_stamina,
  on_cooldown,
  outfought
};
constexpr auto names_of(Cause) {
  return words("", "map_up", "struck_unseen", "wrong_trail", "out_of_stamina", "on_cooldown",
               "outfought");
}

/// How well a tension curve fits each of Sonancia's shapes, 0 to 1. docs/pacing.md defines them.
struct Shapes {
  float escalating = 0;
  float rise_and_fall = 0;
  float surprise = 0;
  float resting_point = 0;
  float cliffhanger = 0;
  float denouement = 0;
};

Shapes shapes_of(std::span<const float> curve);

/// One row of a result. Durations are in ticks here, and in seconds in `run_columns`.
struct RunRecord {
  std::int64_t run = 0;
  Seed level_seed = 0;
  Outcome outcome = Outcome::no_level;
  Cause cause = Cause::nothing;
  int ticks = 0;
  float damage = 0;
  int shots = 0, hits = 0, banished = 0, flashbangs = 0, wrong_turns = 0, sightings = 0,
      near_misses = 0;
  int map_ticks = 0, lit_ticks = 0, sprint_ticks = 0;
  float walked = 0;
  float tension_mean = 0, tension_peak = 0;
  int peaks = 0, rests = 0;
  int first_peak = none, last_peak = none, first_rest = none, last_rest = none,
      first_sighting = none;
  int longest_lull = 0, longest_stress = 0;
  float curve_distance = 0;
  Shapes shapes;
  Vec3 end;
  int section = 0;
  float progress = 0;
};

Columns run_columns(const std::vector<RunRecord>& runs);

/// How many runs had each level of tension, in each bin of time or progress. The counts are whole
/// numbers, so their sum is the same however a batch was split.
struct Bands {
  static constexpr int levels = 100;
  static constexpr int columns = levels + 2;
  static constexpr double unit = 0x1p-24;
  /// By bin: the runs at each level, then the sums of tension and of its square, in `unit`s.
  std::vector<std::int64_t> counts;

  explicit Bands(int bins) : counts(static_cast<std::size_t>(bins) * columns) {}
  void add(int bin, float tension) {
    std::int64_t* row = &counts[bin * columns];
    ++row[std::min(static_cast<int>(tension * levels), levels - 1)];
    row[levels] += static_cast<std::int64_t>(tension / unit);
    row[levels + 1] += static_cast<std::int64_t>(double{tension} * tension / unit);
  }
  Bands& operator+=(const Bands& other);
};

struct TensionBands {
  static constexpr int time_bins = 300;
  Bands by_time{time_bins};
  Bands by_progress{progress_bins};

  /// The ticks from one bin of time to the next; bin i is sampled at tick (i + 1) times this.
  static int time_step(const Rules& rules);
};

class Measures {
 public:
  /// Tension is sampled, and posture timed, once in this many ticks; it changes far more slowly.
  static constexpr int beat = 5;

  /// `bands`, if any, gets this run's tension.
  explicit Measures(const Game& first, TensionBands* bands = nullptr);

  /// Call after every step.
  void watch(const Game& game, const Events& events) {
    record_.walked += game.player.moved;
    record_.tension_peak = std::max(record_.tension_peak, game.tension.value);
    for (const Event& event : events) count(game, event);
    if (game.tick % beat == 0) sample(game);
  }

  /// The record so far. With bands, call it once only.
  RunRecord finish(const Game& game) const;

 private:
  void count(const Game& game, const Event& event);
  void sample(const Game& game);

  RunRecord record_;
  TensionBands* bands_;
  int time_step_;
  double tension_sum_ = 0;
  int samples_ = 0;
  bool peak_armed_ = true;
  bool rest_armed_ = false;
  int lull_ = 0;
  int stress_ = 0;
  std::array<float, progress_bins> sums_{};
  std::array<int, progress_bins> counts_{};
};

}  // namespace wieven
