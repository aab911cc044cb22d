#include "viewer/scene/haunting.hpp"

namespace wieven::viewer {

namespace {

// Seconds.
constexpr float fade_lag = 0.12F;
constexpr float pose_lag = 0.09F;
constexpr float turn_lag = 0.15F;

constexpr float faintest = 0.02F;
constexpr float stature = 2;  ///< Metres that she rises out of the ground.
constexpr float shine = 0.9F;

/// How far through a timed state she is, 0 to 1.
float progress(const Wief& wief, const Moment& moment) {
  return std::clamp((moment.tick() - wief.since) / std::max(1, wief.until - wief.since), 0.0F,
                    1.0F);
}

void add_embers(Model& model, vec3 at, const Viewpoint& eye, float share, float opacity) {
  constexpr int count = 40;
  constexpr float size = 0.06F;
  Random random = art_chance(4);
  for (int i = 0; i < count; ++i) {
    const vec3 out = compass(random.between(0, full_turn));
    const float speed = random.between(0.3F, 1.3F);
    const vec3 spark =
        at + out * (0.2F + share * speed) + up * (random.between(0.4F, 1.9F) + share * speed);
    model[Surface::glow].card(spark, eye.right() * size, eye.overhead() * size * 1.8F,
                              {1, 0.55F, 0.15F, 4 * opacity * (1 - share)});
  }
}

}  // namespace

void Haunting::add(Model& model, Shot& shot, const Moment& moment, float elapsed, bool reveal) {
  std::vector<std::pair<float, int>> furthest_first;
  for (int slot = 0; slot < wief_slots; ++slot) {
    const Wief& wief = moment.now.wieven[slot];
    if (wief.state == WiefState::absent) {
      figures_[slot] = {pose_of(wief.state)};
    } else {
      furthest_first.emplace_back(-distance(wief.place.at, plan_of(shot.eye.at)), slot);
    }
  }
  std::ranges::sort(furthest_first);
  for (const auto& [order, slot] : furthest_first) {
    const Wief& wief = moment.now.wieven[slot];
    const Wief& was = moment.before.wieven[slot];
    Figure& figure = figures_[slot];
    vec3 at = moment.between(was.state == WiefState::absent ? wief.place : was.place, wief.place);
    const float done = progress(wief, moment);
    const bool banished = wief.state == WiefState::banished;
    // No one perceives the banished, but the player may watch the one they hit burn away.
    const bool visible = wief.seen || reveal || (banished && wief.in_beam);
    if (visible || !banished)
      figure.opacity = glm::mix(figure.opacity, visible ? 1.0F : 0.0F, easing(elapsed, fade_lag));
    const bool dispelled = banished && wief.decoy;
    figure.pose = between(figure.pose, pose_of(dispelled ? WiefState::drifting : wief.state),
                          easing(elapsed, pose_lag));
    const float turn = std::remainder(heading_of(wief.heading) - figure.heading, full_turn);
    figure.heading += turn * easing(elapsed, turn_lag);

    float opacity = figure.opacity;
    if (banished || wief.state == WiefState::withdrawing) opacity *= 1 - done * done;
    if (wief.state == WiefState::rising) at.z -= stature * (1 - done) * (1 - done);
    if (opacity < faintest) continue;
    add_figure(model, figure.pose, standing(at, figure.heading), shot.eye.at, shot.time + slot,
               opacity);
    if (wief.state == WiefState::burning || (banished && !dispelled))
      add_embers(model, at, shot.eye, done, figure.opacity);
    shot.spirit = {at + up, shine * opacity};
  }
}

}  // namespace wieven::viewer
