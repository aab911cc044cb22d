#include "viewer/art/canvas.hpp"

#include <cairo.h>

#include <cstring>

namespace wieven::viewer {

Canvas::Canvas(int width, int height, float scale) : pen_(nullptr, cairo_destroy) {
  cairo_surface_t* surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  pen_.reset(cairo_create(surface));
  cairo_surface_destroy(surface);
  cairo_scale(pen_.get(), scale, scale);
  cairo_set_line_cap(pen_.get(), CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(pen_.get(), CAIRO_LINE_JOIN_ROUND);
  cairo_select_font_face(pen_.get(), typeface, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
}

int Canvas::width() const { return cairo_image_surface_get_width(cairo_get_target(pen_.get())); }
int Canvas::height() const { return cairo_image_surface_get_height(cairo_get_target(pen_.get())); }

unsigned char* Canvas::pixels() const {
  cairo_surface_flush(cairo_get_target(pen_.get()));
  return cairo_image_surface_get_data(cairo_get_target(pen_.get()));
}

void Canvas::shade(const std::function<vec4(vec2, vec4)>& colour) {
  constexpr float full = 255;
  const glm::ivec2 size{width(), height()};
  unsigned char* bgra = pixels();
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x, bgra += 4) {
      const vec4 was = vec4(bgra[2], bgra[1], bgra[0], bgra[3]) / full;
      const vec4 now = glm::clamp(colour((vec2(x, y) + 0.5F) / vec2(size), was), 0.0F, 1.0F);
      const glm::u8vec4 bytes(vec4(now.b, now.g, now.r, 1) * now.a * full);
      std::memcpy(bgra, &bytes, sizeof bytes);
    }
  }
  cairo_surface_mark_dirty(cairo_get_target(pen_.get()));
}

void Canvas::copy(const Canvas& other) {
  std::memcpy(pixels(), other.pixels(), sizeof(std::uint32_t) * width() * height());
  cairo_surface_mark_dirty(cairo_get_target(pen_.get()));
}

void Canvas::clip(vec2 from, vec2 to) {
  cairo_rectangle(pen_.get(), from.x, from.y, to.x - from.x, to.y - from.y);
  cairo_clip(pen_.get());
}

void Canvas::unclip() { cairo_reset_clip(pen_.get()); }

void Canvas::trace(const std::vector<vec2>& points, vec4 colour) {
  cairo_new_path(pen_.get());
  cairo_set_source_rgba(pen_.get(), colour.r, colour.g, colour.b, colour.a);
  for (const vec2 point : points) cairo_line_to(pen_.get(), point.x, point.y);
}

void Canvas::line(const std::vector<vec2>& points, float thickness, vec4 colour, float dash) {
  trace(points, colour);
  const double pattern = dash;
  cairo_set_dash(pen_.get(), &pattern, dash > 0 ? 1 : 0, 0);
  cairo_set_line_width(pen_.get(), thickness);
  cairo_stroke(pen_.get());
}

void Canvas::fill(const std::vector<vec2>& corners, vec4 colour) {
  trace(corners, colour);
  cairo_fill(pen_.get());
}

void Canvas::oval(vec2 centre, vec2 radii, vec4 colour, float angle) {
  trace({}, colour);
  cairo_save(pen_.get());
  cairo_translate(pen_.get(), centre.x, centre.y);
  cairo_rotate(pen_.get(), angle);
  cairo_scale(pen_.get(), radii.x, radii.y);
  cairo_arc(pen_.get(), 0, 0, 1, 0, full_turn);
  cairo_restore(pen_.get());
  cairo_fill(pen_.get());
}

void Canvas::write(const std::string& text, vec2 at, float size, vec4 colour) {
  trace({}, colour);
  cairo_set_font_size(pen_.get(), size);
  cairo_text_extents_t extents;
  cairo_text_extents(pen_.get(), text.c_str(), &extents);
  cairo_move_to(pen_.get(), at.x - extents.width / 2 - extents.x_bearing,
                at.y - extents.height / 2 - extents.y_bearing);
  cairo_show_text(pen_.get(), text.c_str());
  cairo_new_path(pen_.get());
}

}  // namespace wieven::viewer
