#include "viewer/app/controls.hpp"

namespace wieven::viewer {

namespace {

constexpr float radians_a_pixel = 0.0022F;
constexpr float key_turn_rate = 2.2F;  // Radians a second.
constexpr float steepest = radians(85);
constexpr float flying_speed = 8;  // Metres a second.
constexpr float flying_sprint = 3;

}  // namespace

void Controls::reset() {
  tapped_ = armed_ = {};
  turn_ = pitch_ = 0;
  light_ = true;
}

bool Controls::wants(Action action) const {
  return tapped_[static_cast<int>(action)] || window_.held(preferences_.key(action));
}

void Controls::look(float& yaw, float& pitch, const Happenings& now, float elapsed) const {
  const vec2 turn = now.mouse * radians_a_pixel * preferences_.sensitivity;
  yaw += axis(Action::turn_left, Action::turn_right) * key_turn_rate * elapsed - turn.x;
  pitch = std::clamp(pitch + (preferences_.invert ? turn.y : -turn.y), -steepest, steepest);
}

void Controls::gather(const Happenings& now, float elapsed) {
  for (int action = 0; action < count_of<Action>; ++action) {
    const auto presses = std::ranges::count(now.pressed, preferences_.keys[action]);
    armed_[action] = presses > 0 || (armed_[action] && window_.held(preferences_.keys[action]));
    if (presses > 0) tapped_.set(action);
    if (action == static_cast<int>(Action::light) && presses % 2 == 1) light_ = !light_;
  }
  look(turn_, pitch_, now, elapsed);
}

Input Controls::idle() const {
  return {.pitch = static_cast<std::int8_t>(std::lround(pitch_ / radians(1))), .light = light_};
}

Input Controls::take_input() {
  const auto triggered = [&](Action action) {
    return (tapped_ | armed_).test(static_cast<int>(action));
  };
  Input input = idle();
  input.forward = static_cast<std::int8_t>(full_stick * axis(Action::forward, Action::back));
  input.left = static_cast<std::int8_t>(full_stick * axis(Action::left, Action::right));
  input.turn = static_cast<std::int16_t>(
      std::clamp<double>(std::round(turn_ * turn_units_per_radian), INT16_MIN, INT16_MAX));
  turn_ -= static_cast<float>(input.turn / turn_units_per_radian);
  input.sprint = wants(Action::sprint);
  input.map = wants(Action::map);
  input.fire = triggered(Action::fire);
  input.flashbang = triggered(Action::flashbang);
  tapped_ = {};
  return input;
}

void Controls::fly(Viewpoint& camera, const Happenings& now, float elapsed) const {
  look(camera.yaw, camera.pitch, now, elapsed);
  const float metres = flying_speed * elapsed * (wants(Action::sprint) ? flying_sprint : 1);
  camera.at += camera.ahead() * (metres * axis(Action::forward, Action::back)) +
               camera.right() * (metres * axis(Action::right, Action::left));
}

}  // namespace wieven::viewer
