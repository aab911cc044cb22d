// The director decides when and where Wieven rise, and when they are called off.
#pragma once

#include <array>

#include "core/base/limits.hpp"
#include "core/base/random.hpp"
#include "core/parameters/parameter.hpp"

namespace wieven {

enum class DirectorKind : std::uint8_t { timer, intensity, menace, curve };
constexpr auto names_of(DirectorKind) { return words("timer", "intensity", "menace", "curve"); }

/// `timer` stays in `build_up`; `menace` and `curve` skip `fade`.
enum class Phase : std::uint8_t { build_up, peak, fade, relax };
constexpr auto names_of(Phase) { return words("build_up", "peak", "fade", "relax"); }

struct DirectorRules {
  DirectorKind kind = DirectorKind::timer;
  Duration interval;
  Duration grace;
  float nearest = 0;
  float furthest = 0;

  float peak = 0;
  Duration build_up;
  Duration sustain;
  Duration relax;
  float relax_distance = 0;
  float intensity_decay = 0;

  float menace_range = 0;
  float menace_fill = 0;
  float menace_drain = 0;
  Duration menace_hold;
  Duration menace_cooldown;

  Points curve;
  float curve_lead = 0;
};

const Table<DirectorRules>& director_parameters();

/// The tension that a designer's curve asks for at `progress`: straight lines between its points.
float curve_at(const Points& curve, float progress);

struct Director {
  Random chance;
  Phase phase = Phase::build_up;
  int phase_since = 0;
  int phase_until = 0;
  int quiet_until = 0;        ///< After a flashbang.
  float gauge = 0;            ///< Intensity or menace, 0 to 1; for `curve`, the tension aimed at.
  float charge = 0;           ///< Ticks saved up toward the next rising.
  float phase_progress = 0;   ///< The player's progress when the phase began.
  bool holding_back = false;  ///< Stalkers may not start a hunt.
  float ring = 0;             ///< Metres at which stalkers keep; 0 leaves it to them.
  std::array<int, limits::wieven> returns{};  ///< The ticks when banished Wieven may rise again.
  std::array<int, 32> scares{};               ///< The last areas whose scare has fired, plus one.
  int scare_count = 0;
  int scare_checked = -1;
};

}  // namespace wieven
