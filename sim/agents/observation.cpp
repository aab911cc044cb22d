#include "sim/agents/observation.hpp"

#include "sim/game/guide.hpp"

namespace wieven {

Whisper Observation::whisper() const {
  Whisper heard;  // Filled field by field: GCC stalls on the padding of one that is made whole.
  if (game_->perceived.whisperer == none) return heard;
  const Wief& wief = game_->wieven[game_->perceived.whisperer];
  constexpr float sine_of_a_sixteenth = 0.38268343F;
  constexpr float diagonal = 0.70710678F;
  const auto rough = [](float v) {
    return static_cast<float>(int{v > sine_of_a_sixteenth} - int{v < -sine_of_a_sixteenth});
  };
  const Vec2 sector{rough(dot(self().facing, wief.bearing)),
                    rough(cross(self().facing, wief.bearing))};
  heard.loudness = 1 - wief.apart / legs().hearing;
  heard.bearing = rotated(sector * (squared(sector) > 1 ? diagonal : 1), self().facing);
  heard.rushing = wief.attacking();
  return heard;
}

int Observation::openings(int spot, std::span<Opening, most_openings> found) const {
  const Level& level = *game_->level;
  if (spot != this->spot() && distance(level.spots[spot].place.at, self().at()) > sight()) return 0;
  int count = 0;
  for (const Way& way : level.ways_from(spot)) {
    if (count == most_openings || !can_pass(*game_, way)) continue;
    found[count++] = {way.to, level.spots[way.to].place.at, way.on_loop && self().map == 1};
  }
  return count;
}

bool Observation::ends_in_sight(int from, int to) const {
  const Level& level = *game_->level;
  const float range = sight();
  constexpr int most_spots = 32;
  for (int spots = 0;
       spots < most_spots && squared(level.spots[to].place.at - self().at()) <= range * range;
       ++spots) {
    const int pickup = level.index.pickup_at[to];
    if (to == level.exit || (pickup != none && !game_->journey.has_taken(pickup))) return false;
    int onward = none;
    for (const Way& way : level.ways_from(to)) {
      if (way.to == from || !can_pass(*game_, way)) continue;
      if (onward != none) return false;
      onward = way.to;
    }
    if (onward == none)
      return sightline(level, game_->journey.opened, self().body.place, level.spots[to].place)
          .clear;
    from = to;
    to = onward;
  }
  return false;
}

int Observation::read_map(int from, std::span<int> route) const {
  return self().map == 1 ? route_ahead(*game_, from, route) : 0;
}

}  // namespace wieven
