// OpenAL: the speakers, or a WAV file, or silence.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "viewer/art/mesh.hpp"
#include "viewer/sound/synth.hpp"

namespace wieven::viewer {

/// How a sound is heard.
struct Playing {
  float gain = 1;
  std::optional<Vec2> from;  ///< The way to it: x ahead, y to the left. Without it, all round.
  float pitch = 1;
};

class Mixer {
 public:
  /// Renders to `file` if one is named, and throws std::runtime_error if it can't. Otherwise plays
  /// if `aloud` and there is a device.
  Mixer(const std::string& file, bool aloud);
  ~Mixer();

  void set_volume(float volume);
  void play(Sound sound, const Playing& how);
  /// Keeps a loop going on a channel of its own, from 0 up. A gain of 0 rests it.
  void sustain(int channel, Sound sound, const Playing& how);
  /// Adds this many seconds to the file, if there is one.
  void render(float elapsed);

 private:
  struct Device;
  std::unique_ptr<Device> device_;  ///< Null when silent.
};

}  // namespace wieven::viewer
