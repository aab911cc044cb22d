// How an agent finds its way: from spot to spot, by what it sees and what it remembers of the map.
#pragma once

#include "sim/agents/habits.hpp"
#include "sim/agents/observation.hpp"

namespace wieven {

/// The threat that an agent has noticed, if any.
struct Danger {
  bool present = false;
  bool attacking = false;
  float distance = 0;
  Vec2 bearing;
};

class Wayfinder {
 public:
  void start(const Observation& seen);
  /// The unit vector to go along, or zero to stand still.
  Vec2 steer(const Observation& seen, const Habits& habits, const Danger& danger, Random& chance);
  /// Whether it wants the map up.
  bool reading() const { return reading_; }
  /// The unit vector back along the way that it is on, or zero once it is back at the last spot.
  /// After a long stand-off it gives no more ground, and this points onward.
  Vec2 back(const Observation& seen) const;

 private:
  struct Turning {
    int spot;
    int onward;
  };

  void arrive(const Observation& seen, const Habits& habits, const Danger& danger, Random& chance);
  void memorise(const Observation& seen, const Habits& habits);
  int recall(const Observation& seen);
  int guess(const Observation& seen, std::span<const Observation::Opening> ways,
            const Danger& danger, Random& chance);
  int way_round(std::span<const Observation::Opening> ways, const Observation::Opening& meant,
                const Danger& danger) const;
  bool has_new_key(const Observation& seen);
  std::uint8_t& tries(int fork, int way);

  int from_ = none;
  int target_ = none;
  Vec2 from_at_;
  Vec2 target_at_;
  Vec2 toward_;
  int set_out_at_ = 0;  ///< The tick at which it left the last spot.

  std::array<Turning, 9> turnings_{};
  std::array<Turning, 16> loops_{};  ///< The ways that it has last seen, on the map, to lead round.
  std::size_t loop_count_ = 0;
  int turning_count_ = 0;
  int next_turning_ = 0;
  int forget_at_ = 0;
  bool knows_the_rest_ = false;  ///< The last reading reached the end of the route.
  bool lost_ = false;  ///< Met a dead end, a key or its own tracks since the last reading.
  int keys_ = 0;       ///< How many it held at the last spot.

  bool reading_ = false;
  int read_ticks_ = 0;
  /// How often each way at a fork has been walked: a hash table that forgets when it is crowded.
  struct Tally {
    std::uint16_t way = 0;
    std::uint8_t tries = 0;
  };
  std::array<Tally, 512> tallies_{};
};

}  // namespace wieven
