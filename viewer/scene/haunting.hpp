// The Wieven as they are drawn. The rules say who is seen; this only eases them in and out.
#pragma once

#include "viewer/art/figure.hpp"
#include "viewer/scene/moment.hpp"
#include "viewer/stage/stage.hpp"

namespace wieven::viewer {

class Haunting {
 public:
  /// Adds the figures to `model` and their light to `shot`. `reveal` also shows the unseen.
  void add(Model& model, Shot& shot, const Moment& moment, float elapsed, bool reveal);
  float opacity(int slot) const { return figures_[slot].opacity; }

 private:
  struct Figure {
    Pose pose;
    float opacity = 0;
    float heading = 0;
  };
  std::array<Figure, wief_slots> figures_{};
};

}  // namespace wieven::viewer
