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
  float crowd = 0;
  float damage = 0;
  float whisper = 0;
  float dark = 0;
  float dead_light = 0;
  float map = 0;
};

const Table<TensionRules>& tension_parameters();

/// What one time step does to the load. They are exact for a steady drive, whatever the step.
struct TensionRates {
  float kept = 0;    ///< Of the load.
  float gained = 0;  ///< Of the drive.

  TensionRates() = default;
  TensionRates(const TensionRules& rules, double time_step)
      : kept(static_cast<float>(decay(time_step / rules.decay))),
        gained(
            static_cast<float>((1 - decay(time_step / rules.decay)) * rules.decay / rules.rise)) {}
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
    float drive = stimulus.dread + negligible;
    if (stimulus.enemies > 0) {
      drive += (1 + rules.crowd * (stimulus.enemies - 1)) * rules.near /
               (rules.near + stimulus.distance);
    }
    load = load * rates.kept + (drive * rates.gained + rules.damage * stimulus.damage);
    // Linear up to the knee, and from there bending smoothly toward 1.
    constexpr float knee = 0.7F;
    value = load <= knee ? load : 1 - (1 - knee) * (1 - knee) / (load + 1 - 2 * knee);
  }
};

}  // namespace wieven
