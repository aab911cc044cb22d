#include "viewer/scene/scene.hpp"

#include "viewer/art/hands.hpp"
#include "viewer/art/props.hpp"
#include "viewer/scene/atmosphere.hpp"

namespace wieven::viewer {

namespace {

constexpr float bob_height = 0.025F;       // Metres.
constexpr vec2 hand_sway{0.008F, 0.005F};  // Metres.
constexpr float pace_lag = 0.15F;          // Seconds.
constexpr float gate_time = 0.7F;          // Seconds that an unlocked gate takes to sink.
constexpr float pickup_height = 1.05F;     // Metres.
constexpr float map_bow = radians(15);
constexpr float pickup_spin = 1.5F;   // Radians a second.
constexpr float chart_to_height = 1;  // The map's width, as a share of the window's height.

/// The bolt from the flashlight to where the ray ended, and its splash there.
void add_shot(Model& model, const Moment& moment, const Shot& shot, float flashes) {
  const auto [event, left] = last_shot(moment);
  if (event == nullptr) return;
  constexpr float chest = 1.4F;
  // Metres along the beam that line up with the held flashlight.
  const float lens = 0.82F / std::tan(shot.field_of_view / 2);
  const vec4 tint{0.8F, 0.9F, 1, left * glm::mix(0.8F, 2.5F, flashes)};
  const vec3 from = shot.torch.at + shot.torch.ahead() * lens;
  const vec3 to = on_floor(moment.level(), event->place) + up * chest;
  Mesh& glow = model[Surface::glow];
  for (const vec3 across : {shot.eye.right(), shot.eye.overhead()})
    glow.card((from + to) / 2.0F, across * 0.07F * left, (to - from) / 2.0F, tint,
              {{0, 0.45F}, {1, 0.55F}});
  const float splash = 0.5F + 1.2F * (1 - left);
  glow.card(to - shot.eye.ahead() * 0.4F, shot.eye.right() * splash, shot.eye.overhead() * splash,
            tint * vec4(1, 1, 1, 0.5F));
}

}  // namespace

Scene::Scene(Stage& stage, const Level& level)
    : stage_(stage), scenery_(stage, level), moving_(stage) {}

void Scene::add_things(Model& model, const Moment& moment) const {
  const Level& level = moment.level();
  const Journey& journey = moment.now.journey;
  for (int i = 0; i < std::ssize(level.pickups); ++i) {
    const Pickup& pickup = level.pickups[i];
    const Place place = level.spots[pickup.spot].place;
    if (journey.has_taken(i) || !scenery_.shows(place.cell)) continue;
    model.append(
        pickup.kind == PickupKind::key ? key_model(pickup.key) : flask_model(),
        standing(on_floor(level, place) + up * pickup_height, moment.time() * pickup_spin));
  }
  const auto [unlocking, left] = moment.echo(EventKind::unlocked, gate_time);
  for (const Portal& portal : level.portals) {
    if (portal.lock == none || portal.cell > portal.beyond) continue;
    if (!scenery_.shows(portal.cell) && !scenery_.shows(portal.beyond)) continue;
    const bool sinking = unlocking != nullptr && unlocking->subject == portal.lock;
    if (portal.open(journey.opened) && !sinking) continue;
    const float sunk = sinking ? (1 - left * left) * portal.height : 0;
    model.append(gate_model(portal.half_width, portal.height, level.lock_keys[portal.lock]),
                 standing(lifted(portal.sill) - up * sunk, heading_of(outward(portal.facing))));
  }
}

void Scene::add_hands(Model& model, const Moment& moment, const Shot& shot, vec2 sway) {
  const float map = moment.map();
  if (map < 1 && moment.rules().flashlight.enabled) {
    const float wound_up = winding(moment);
    const vec2 tremble = vec2(compass(moment.tick() * 2)) * hand_sway.y * wound_up;
    add_flashlight(model, sway + tremble, map, last_shot(moment).strength + 2 * wound_up,
                   vec3(1, 0.85F, 0.55F) * shot.torch_power * 0.5F);
  }
  if (map == 0) return;
  constexpr int fewest_pixels = 256;
  constexpr int most_pixels = 1440;
  const int width =
      std::clamp(static_cast<int>(stage_.size().y * chart_to_height), fewest_pixels, most_pixels);
  if (!chart_ || chart_->width() != width) {
    chart_.emplace(moment.level(), width);
    charted_at_ = none;
  }
  if (std::exchange(charted_at_, moment.now.tick) != moment.now.tick)
    stage_.repaint(Surface::paper, chart_->draw(moment.now));
  add_map(model, sway, map);
}

Shot Scene::arrange(const Moment& moment, const Gaze& gaze, float elapsed) {
  const Player& player = moment.now.player;
  const float speed = player.moved / tick_seconds;
  pace_ = glm::mix(pace_, speed / moment.rules().player.speed, easing(elapsed, pace_lag));
  stride_ = std::fmod(stride_ + speed * elapsed / step_length * full_turn / 2, full_turn);
  const vec2 swing = vec2(std::sin(stride_), std::cos(2 * stride_)) * pace_;
  const float height = eye_height + (gaze.head_bob ? bob_height * swing.y : 0);
  const Viewpoint eye{
      moment.between(moment.before.player.body.place, player.body.place) + up * height, gaze.yaw,
      gaze.pitch};

  const bool free = gaze.free_camera.has_value();
  Shot shot = light_moment(moment, eye, gaze.flashes, free);
  // Bowing over the map lifts the trail, and whoever comes along it, clear of the paper.
  const float bow = map_bow * glm::smoothstep(0.0F, 1.0F, moment.map());
  shot.eye = gaze.free_camera.value_or(
      Viewpoint{eye.at, eye.yaw, std::max(eye.pitch - bow, -full_turn / 4)});
  shot.field_of_view = gaze.field_of_view;
  scenery_.update(moment.now, shot.eye.at, shot.fog.w, free);
  Model model;
  add_things(model, moment);
  haunting_.add(model, shot, moment, elapsed, free);
  add_shot(model, moment, shot, gaze.flashes);
  if (free) {
    add_halo(model, eye.at, 1, {1, 0.75F, 0.3F, 1}, 1);  // The player.
  } else {
    add_hands(model, moment, shot, swing * hand_sway);
  }
  moving_.set(model);
  return shot;
}

}  // namespace wieven::viewer
