// All that a player can do in one tick, whether a bot, a keyboard, a replay or Python.
#pragma once

#include <cstdint>

#include "core/base/maths.hpp"

namespace wieven {

inline constexpr int full_stick = 127;
inline constexpr double turn_units_per_radian = 65536 / (2 * pi);

struct Input {
  std::int8_t forward = 0;  ///< From -full_stick to full_stick, along the facing before the turn.
  std::int8_t left = 0;
  std::int16_t turn = 0;  ///< Anticlockwise, in 65,536ths of a circle.
  std::int8_t pitch = 0;  ///< Degrees above level. It is recorded for the viewer; no rule reads it.
  // Each is true for as long as the player wants it.
  bool sprint = false;
  bool light = false;
  bool map = false;
  bool fire = false;
  bool flashbang = false;
};

}  // namespace wieven
