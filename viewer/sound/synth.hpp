// Every sound, made from noise, sines and resonators.
#pragma once

#include <cstdint>
#include <vector>

namespace wieven::viewer {

inline constexpr int sample_rate = 22'050;

/// The first two are loops.
enum class Sound : std::uint8_t {
  wind,
  whisper,
  soft_step,
  hard_step,
  heartbeat,
  howl,
  moan,
  shriek,
  burn,
  blow,
  shot,
  wind_up,
  burst,
  paper,
  chime,
  gate
};
inline constexpr int sound_count = static_cast<int>(Sound::gate) + 1;

/// Mono, and as loud as it can be without clipping.
std::vector<std::int16_t> synthesise(Sound sound);

}  // namespace wieven::viewer
