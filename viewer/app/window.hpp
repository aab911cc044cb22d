// The SDL window, and what happens to it. Keys and mouse buttons go by name.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "viewer/art/mesh.hpp"

struct SDL_Window;

namespace wieven::viewer {

inline constexpr const char* menu_key = "Escape";

/// The standard spelling of a key or button that can be bound; empty if there is none.
std::string key_named(const std::string& name);

/// Since the last frame.
struct Happenings {
  std::vector<std::string> pressed;
  vec2 mouse{};  ///< Pixels moved, right and down.
  std::optional<glm::ivec2> resized;
  bool lost_focus = false;
  bool closed = false;
};

class Window {
 public:
  /// Throws std::runtime_error where there is no display.
  Window(int width, int height);

  unsigned long handle() const;
  /// Also tells Dear ImGui of the mouse.
  Happenings poll();
  bool held(const std::string& key) const { return held_.contains(key); }
  /// Hides the pointer and keeps it in the window.
  void capture_mouse(bool wanted);

 private:
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  std::set<std::string> held_;
  bool captured_ = false;
};

}  // namespace wieven::viewer
