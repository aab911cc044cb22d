// The drawing on the held map: the ground round the player, turned the way they face, and beside
// it the whole level.
#pragma once

#include "viewer/art/canvas.hpp"
#include "viewer/scene/moment.hpp"

namespace wieven::viewer {

class Chart {
 public:
  /// It is half as many pixels high as wide.
  Chart(const Level& level, int pixels_wide);

  int width() const { return sheet_.width(); }
  const Canvas& draw(const Game& game);

 private:
  /// From the level to the paper.
  struct Projection {
    Vec2 origin;
    Vec2 top;  ///< The direction that is up on the paper.
    vec2 centre;
    float scale;

    vec2 turn(Vec2 way) const { return {-cross(top, way), -dot(top, way)}; }
    vec2 operator()(Vec2 at) const { return centre + turn(at - origin) * scale; }
  };

  void draw_paper();
  void draw_ground(const Game& game, const Projection& onto);
  void draw_rooms(const Game& game, const Projection& onto);
  void draw_landmarks(const Game& game, const Projection& onto);
  void draw_route(const Game& game, const Projection& onto);

  const Level& level_;
  Projection overview_;
  Canvas paper_;  ///< All that never changes.
  Canvas sheet_;
};

}  // namespace wieven::viewer
