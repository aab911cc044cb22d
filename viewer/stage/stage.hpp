// Ogre, behind a small door: models go in, frames come out.
#pragma once

#include <memory>
#include <string>

#include "viewer/art/canvas.hpp"

namespace Ogre {
class SceneManager;
}

namespace wieven::viewer {

struct Viewpoint {
  vec3 at{};
  float yaw = 0;    ///< Radians anticlockwise of east.
  float pitch = 0;  ///< Radians above level.

  vec3 ahead() const { return compass(yaw) * std::cos(pitch) + up * std::sin(pitch); }
  vec3 right() const { return compass(yaw - full_turn / 4); }
  vec3 overhead() const { return glm::cross(right(), ahead()); }
};

/// How one frame is seen and lit. Left as it is, it is a black one.
struct Shot {
  Viewpoint eye;
  float field_of_view = 1;  ///< Radians across.
  float time = 0;           ///< Seconds; it moves the mist and the leaves.
  Viewpoint torch;
  float torch_power = 0;
  float torch_cone = 1;   ///< Radians across.
  float torch_range = 1;  ///< Metres.
  float scatter = 0;      ///< How much the air shows the beam.
  float hand_light = 0;
  float flash = 0;  ///< Light from the player, all round.
  vec3 ambient{};
  vec4 moon{};           ///< Its direction and strength.
  vec4 fog{0, 0, 0, 1};  ///< Its colour, and the metres at which it hides everything.
  float mist = 0;
  float floor = 0;  ///< The height that the mist lies at.
  vec4 spirit{};    ///< Where a Wief shines, and how strongly.
  vec4 edge{};      ///< The colour and strength of the vignette.
  float brightness = 1;
};

class Stage;

/// A model in the scene, for as long as this lives.
class Piece {
 public:
  explicit Piece(Stage& stage);
  Piece(const Piece&) = delete;
  Piece& operator=(const Piece&) = delete;
  ~Piece();

  void set(const Model& model);
  void show(bool visible);

 private:
  class Part;
  Ogre::SceneManager& scene_;
  std::array<std::unique_ptr<Part>, surface_count> parts_;
};

class Stage {
 public:
  /// Draws into the X11 window `parent`. Throws std::runtime_error without OpenGL 3.3.
  Stage(unsigned long parent, int width, int height, int shadow_size, int samples);
  ~Stage();

  void resize(int width, int height);
  glm::ivec2 size() const;
  void repaint(Surface surface, const Canvas& canvas);
  /// Dear ImGui's calls for a frame go between this and `draw`.
  void begin_panels();
  /// Also saves the frame, if given a file.
  void draw(const Shot& shot, const std::string& file = "");

 private:
  friend class Piece;
  Ogre::SceneManager& scene();

  struct Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace wieven::viewer
