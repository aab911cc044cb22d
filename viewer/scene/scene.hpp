// Everything in three dimensions, for one level.
#pragma once

#include <optional>

#include "viewer/scene/chart.hpp"
#include "viewer/scene/haunting.hpp"
#include "viewer/scene/scenery.hpp"

namespace wieven::viewer {

/// How the person at the screen is looking.
struct Gaze {
  float yaw = 0;
  float pitch = 0;
  std::optional<Viewpoint> free_camera;
  float flashes = 1;  ///< Scales every sudden light.
  bool head_bob = true;
  float field_of_view = 1;  ///< Radians across.
};

class Scene {
 public:
  Scene(Stage& stage, const Level& level);

  /// Puts a moment on the stage. `elapsed` is the seconds of game time since the last call.
  Shot arrange(const Moment& moment, const Gaze& gaze, float elapsed);

  const Scenery& scenery() const { return scenery_; }
  const Haunting& haunting() const { return haunting_; }

 private:
  void add_things(Model& model, const Moment& moment) const;
  void add_hands(Model& model, const Moment& moment, const Shot& shot, vec2 sway);

  Stage& stage_;
  Scenery scenery_;
  Haunting haunting_;
  Piece moving_;
  std::optional<Chart> chart_;
  int charted_at_ = none;
  float stride_ = 0;  ///< Radians through a pair of steps.
  float pace_ = 0;    ///< Eased, as a share of walking speed.
};

}  // namespace wieven::viewer
