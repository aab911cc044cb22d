// A simulated player. It is a plain value: a copy plays on exactly as the original would.
#pragma once

#include "sim/agents/wayfinding.hpp"

namespace wieven {

class Agent {
 public:
  /// `habits` must outlive it.
  Agent(const Habits& habits, Seed seed, const Observation& first);

  Input act(const Observation& seen);
  /// Gives a copy its own luck from here on.
  void reseed(Seed seed) { chance_ = Random(seed, Stream::agent); }

 private:
  /// The most pressing thing perceived this tick.
  struct Threat {
    Danger danger;
    int figure = none;  ///< None if it is only heard.
    int crowd = 0;
  };

  Threat scan(const Observation& seen) const;
  void notice(const Observation& seen);
  bool wants_flashbang(const Observation& seen) const;
  bool wants_fight(const Observation& seen) const;
  bool take_aim(const Observation& seen, Vec2& look);
  std::int16_t turn_toward(Vec2 facing, Vec2 look) const;

  const Habits* habits_;
  Random chance_;
  Wayfinder way_;
  float fastest_turn_;  ///< Radians a tick.
  Threat threat_;       ///< What it has noticed, which lags what it perceives.
  int alert_ticks_ = 0;
  int perceived_at_ = 0;
  int on_edge_until_ = 0;
  int aiming_at_ = none;
  int aim_ready_at_ = 0;
  float aim_slip_ = 0;  ///< Radians by which the next shot will be off.
};

static_assert(std::is_trivially_copyable_v<Agent>);

}  // namespace wieven
