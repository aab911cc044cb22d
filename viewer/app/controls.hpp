// Turns keys and the mouse into the game's Input, or flies the free camera with them.
#pragma once

#include <bitset>

#include "sim/game/input.hpp"
#include "viewer/app/settings.hpp"
#include "viewer/app/window.hpp"
#include "viewer/stage/stage.hpp"

namespace wieven::viewer {

class Controls {
 public:
  Controls(const Window& window, const Preferences& preferences)
      : window_(window), preferences_(preferences) {}

  /// For a new run: level gaze, light on.
  void reset();
  /// Notes a frame of play that lasted `elapsed` seconds.
  void gather(const Happenings& now, float elapsed);
  /// For the next tick. A tap shorter than a tick counts for one.
  Input take_input();
  /// For a tick in which no one is at the controls.
  Input idle() const;
  /// The turn that no tick has taken yet, in radians. The view shows it at once.
  float turn_ahead() const { return turn_; }
  float pitch() const { return pitch_; }

  void fly(Viewpoint& camera, const Happenings& now, float elapsed) const;

 private:
  bool wants(Action action) const;
  int axis(Action positive, Action negative) const {
    return (wants(positive) ? 1 : 0) - (wants(negative) ? 1 : 0);
  }
  void look(float& yaw, float& pitch, const Happenings& now, float elapsed) const;

  const Window& window_;
  const Preferences& preferences_;
  std::bitset<count_of<Action>> tapped_;
  std::bitset<count_of<Action>> armed_;  ///< Pressed during play, so not the click that began it.
  float turn_ = 0;
  float pitch_ = 0;
  bool light_ = true;
};

}  // namespace wieven::viewer
