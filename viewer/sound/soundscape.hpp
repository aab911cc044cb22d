// What is heard when: the game's state and events, turned into sounds.
#pragma once

#include "viewer/scene/moment.hpp"
#include "viewer/sound/mixer.hpp"

namespace wieven::viewer {

class Soundscape {
 public:
  Soundscape(const std::string& file, bool aloud) : mixer_(file, aloud) {}

  /// `passed` is the seconds of game time in which `events` happened. At 0, only the wind goes on.
  void follow(const Moment& moment, const Events& events, float passed, float volume);
  void render(float elapsed) { mixer_.render(elapsed); }

 private:
  void react(const Game& game, const Event& event);
  void keep_time(const Game& game, float passed);

  Mixer mixer_;
  Random chance_ = art_chance(6);
  float walked_ = 0;  ///< Metres since the last step.
  float pulse_ = 0;   ///< Share of a beat.
  float since_howl_ = 0;
};

}  // namespace wieven::viewer
