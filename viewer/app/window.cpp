#include "viewer/app/window.hpp"

#include <SDL.h>
#include <SDL_syswm.h>
#include <imgui.h>

#include <stdexcept>
#include <utility>

namespace wieven::viewer {

namespace {

/// From SDL_BUTTON_LEFT.
constexpr std::array buttons{"Mouse Left", "Mouse Middle", "Mouse Right", "Mouse 4", "Mouse 5"};

std::string key_of(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
    return SDL_GetScancodeName(event.key.keysym.scancode);
  const std::size_t index = event.button.button - SDL_BUTTON_LEFT;
  return index < buttons.size() ? buttons[index] : "";
}

void close_window(SDL_Window* window) {
  SDL_DestroyWindow(window);
  SDL_Quit();
}

}  // namespace

std::string key_named(const std::string& name) {
  for (const char* button : buttons) {
    if (SDL_strcasecmp(button, name.c_str()) == 0) return button;
  }
  const std::string key = SDL_GetScancodeName(SDL_GetScancodeFromName(name.c_str()));
  return key == menu_key ? "" : key;
}

Window::Window(int width, int height) : window_(nullptr, close_window) {
  // Ogre draws only through X11, which Wayland desktops offer too.
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11", SDL_HINT_OVERRIDE);
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) {
    throw std::runtime_error(
        "no display to open a window on; run it on a desktop, or under xvfb-run for screenshots");
  }
  window_.reset(SDL_CreateWindow("Wieven", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                 height, SDL_WINDOW_RESIZABLE));
  if (!window_) throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError());
  SDL_StopTextInput();
}

unsigned long Window::handle() const {
  SDL_SysWMinfo info;
  SDL_VERSION(&info.version);
  if (SDL_GetWindowWMInfo(window_.get(), &info) == SDL_FALSE)
    throw std::runtime_error(SDL_GetError());
  return info.info.x11.window;
}

Happenings Window::poll() {
  Happenings now;
  ImGuiIO& io = ImGui::GetIO();
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    switch (event.type) {
      case SDL_QUIT: now.closed = true; break;
      case SDL_KEYDOWN:
      case SDL_MOUSEBUTTONDOWN:
        if (held_.insert(key_of(event)).second) now.pressed.push_back(key_of(event));
        break;
      case SDL_KEYUP:
      case SDL_MOUSEBUTTONUP: held_.erase(key_of(event)); break;
      case SDL_MOUSEMOTION:
        if (captured_) now.mouse += vec2(event.motion.xrel, event.motion.yrel);
        io.MousePos =
            captured_ ? ImVec2(-FLT_MAX, -FLT_MAX) : ImVec2(event.motion.x, event.motion.y);
        break;
      case SDL_MOUSEWHEEL: io.MouseWheel += event.wheel.y; break;
      case SDL_WINDOWEVENT:
        now.lost_focus |= event.window.event == SDL_WINDOWEVENT_FOCUS_LOST;
        if (event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
          now.resized = {event.window.data1, event.window.data2};
        break;
      default: break;
    }
  }
  // A click that begins and ends within one slow frame still counts.
  io.MouseDown[0] =
      !captured_ && (held(buttons[0]) || std::ranges::count(now.pressed, buttons[0]) > 0);
  return now;
}

void Window::capture_mouse(bool wanted) {
  if (std::exchange(captured_, wanted) != wanted)
    SDL_SetRelativeMouseMode(wanted ? SDL_TRUE : SDL_FALSE);
}

}  // namespace wieven::viewer
