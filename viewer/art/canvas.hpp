// A picture in memory, drawn on by Cairo. Pixels are premultiplied ARGB.
#pragma once

#include <memory>
#include <string>

#include "viewer/art/mesh.hpp"

struct _cairo;  // NOLINT(bugprone-reserved-identifier)

namespace wieven::viewer {

/// The family for all lettering. Fontconfig finds the nearest that is installed.
inline constexpr const char* typeface = "serif";

class Canvas {
 public:
  /// Drawing is in units of `scale` pixels.
  Canvas(int width, int height, float scale = 1);

  int width() const;
  int height() const;
  unsigned char* pixels() const;

  /// Sets every pixel from its place, 0 to 1 each way, and from the colour that it had.
  void shade(const std::function<vec4(vec2 at, vec4 was)>& colour);
  void copy(const Canvas& other);
  /// Until `unclip`, drawing stays inside this rectangle.
  void clip(vec2 from, vec2 to);
  void unclip();

  void line(const std::vector<vec2>& points, float thickness, vec4 colour, float dash = 0);
  void fill(const std::vector<vec2>& corners, vec4 colour);
  void oval(vec2 centre, vec2 radii, vec4 colour, float angle = 0);
  /// Centred on `at`.
  void write(const std::string& text, vec2 at, float size, vec4 colour);

 private:
  void trace(const std::vector<vec2>& points, vec4 colour);

  std::unique_ptr<_cairo, void (*)(_cairo*)> pen_;
};

}  // namespace wieven::viewer
