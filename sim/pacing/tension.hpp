// The tension model. docs/pacing.md gives the formula, and which terms were checked against people.
#pragma once

#include <cmath>

#include "core/base/maths.hpp"
#include "core/parameters/parameter.hpp"

namespace wieven {

struct TensionRules {
  float rise = 0;
  float decay = 0;
  float near = 0;
  float seen = 0;
  float damage = 0;
  float whisper = 0;
  float dark = 0;
  float dead_light = 0;
  float map = 0;
};

const Table<TensionRules>& tension_parameters();

/// The share of the gap to the drive that one time step closes.
struct TensionRates {
  float rising = 0;
  float falling = 0;

  TensionRates() = default;
  TensionRates(const TensionRules& rules, double time_step)
      : rising(static_cast<float>(1 - decay(time_step / rules.rise))),
        falling(static_cast<float>(1 - decay(time_step / rules.decay))) {}
};

/// What is perceived in one time step.
struct Stimulus {
  float distance = 0;  ///< Metres to the nearest enemy in sight.
  float enemies = 0;   ///< How many are in sight.
  float damage = 0;    ///< Taken in this step, as a share of full health.
  float dread = 0;     ///< The horror terms, already weighted.
};

struct Tension {
  float load = 0;   ///< Unbounded.
  float value = 0;  ///< 0 to 1.

  void feel(const TensionRules& rules, TensionRates rates, const Stimulus& stimulus) {
    constexpr float negligible = 1e-9F;  // Keeps a long calm out of slow, denormal numbers.
    const float drive =
        rules.seen * stimulus.enemies * rules.near / (rules.near + stimulus.distance) +
        stimulus.dread + negligible;
    load += (drive - load) * (drive > load ? rates.rising : rates.falling) +
            rules.damage * stimulus.damage;
    value = load / std::sqrt(1 + load * load);
  }
};

}  // namespace wieven
