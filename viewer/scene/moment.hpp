// What one frame shows: a point between two ticks of a run.
#pragma once

#include "sim/runs/replay.hpp"
#include "viewer/art/mesh.hpp"

namespace wieven::viewer {

inline constexpr float eye_height = 1.65F;  ///< Metres.
inline constexpr float step_length = 1.7F;  ///< Metres from one footfall to the next.

inline vec3 on_floor(const Level& level, Place place) {
  return lifted(place.at, floor_height(level, place));
}

/// The direction of the last step to the exit, which its landmark stands across.
inline Vec2 way_to_exit(const Level& level) {
  const std::span<const Way> ways = level.ways_from(level.exit);
  if (ways.empty()) return {1, 0};
  return level.spots[level.exit].place.at - level.spots[ways[0].to].place.at;
}

struct Moment {
  const Replay& replay;
  const Game& before;
  const Game& now;
  float blend = 1;  ///< From 0 at `before` to 1 at `now`.

  const Level& level() const { return *now.level; }
  const Rules& rules() const { return *now.rules; }
  float tick() const { return glm::mix<float>(before.tick, now.tick, blend); }
  float time() const { return tick() * tick_seconds; }
  float map() const { return glm::mix(before.player.map, now.player.map, blend); }
  vec3 between(Place from, Place to) const {
    return glm::mix(on_floor(level(), from), on_floor(level(), to), blend);
  }

  /// The latest event of a kind within `span` seconds, with how much of that span is left, 1 to 0.
  struct Echo {
    const Event* event = nullptr;
    float strength = 0;
  };
  Echo echo(EventKind kind, float span) const {
    const auto end = std::ranges::upper_bound(replay.events, now.tick, {}, &Event::tick);
    for (auto event = std::make_reverse_iterator(end); event != replay.events.rend(); ++event) {
      const float age = std::max(0.0F, tick() - event->tick) * tick_seconds;
      if (age >= span) break;
      if (event->kind == kind) return {&*event, 1 - age / span};
    }
    return {};
  }
};

/// The share of a gap that closes in `elapsed` seconds, when it takes about `lag` to.
inline float easing(float elapsed, float lag) { return 1 - std::exp(-elapsed / lag); }

}  // namespace wieven::viewer
