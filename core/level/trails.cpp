// The trodden ground of a forest.
#include <utility>

#include "core/base/maths.hpp"
#include "core/level/forest.hpp"
#include "core/level/spot_grid.hpp"

namespace wieven {

namespace {

// Metres.
constexpr float pace = 4.5F;  ///< Between spots.
constexpr float thicket = 2;  ///< The least between two grounds that must not meet.
constexpr float smallest_clearing = 3.5F;
constexpr float largest_clearing = 8;
constexpr int fewest_side_paces = 2;

class TrailLayer {
 public:
  TrailLayer(const ForestRules& rules, Random& random, Level& level)
      : rules_(rules),
        random_(random),
        level_(level),
        world_(*level.layout.world),
        route_(level.layout.route),
        half_width_(rules.trail_width / 2) {}

  void lay() {
    const std::size_t expected = route_.size() * 12;
    level_.spots.reserve(expected);
    level_.strips.reserve(expected);
    stops_.push_back(add_spot({{0, position(0)}, 0, world_.waypoints[route_[0]].area}));
    for (int leg = 0; leg + 1 < static_cast<int>(route_.size()); ++leg) lay_leg(leg);
    level_.start = stops_.front();
    level_.exit = stops_.back();
    for (Spot& spot : level_.spots) spot.progress /= level_.solution_length;

    SpotGrid grid(level_.spots);
    for (int stop = 0; stop < static_cast<int>(stops_.size()); ++stop) open_clearing(grid, stop);
    std::vector<int> stop_of(world_.size(), static_cast<int>(route_.size()) + 1);
    for (int stop = 0; stop < static_cast<int>(route_.size()); ++stop) stop_of[route_[stop]] = stop;
    for (int stop = 0; stop + 1 < static_cast<int>(route_.size()); ++stop) {
      const int from = route_[stop];
      for (int link = world_.first_link[from]; link < world_.first_link[from + 1]; ++link) {
        // A link back to where the route has been would not tempt anyone.
        if (stop_of[world_.links[link].to] <= stop + 1) continue;
        if (random_.chance(rules_.side_trail_share))
          lay_side_trail(grid, stops_[stop], narrow(unit(world_.along(link))));
      }
    }
    box_sections();
  }

 private:
  Vec2 position(int stop) const { return narrow(world_.waypoints[route_[stop]].at); }

  int add_spot(const Spot& spot) {
    level_.spots.push_back(spot);
    radius_.push_back(half_width_);
    return static_cast<int>(level_.spots.size()) - 1;
  }

  /// A wave that dies out at both ends, so that trails leave a fork along their links.
  void lay_leg(int leg) {
    const Vec2 from = position(leg);
    const Vec2 along = position(leg + 1) - from;
    const float metres = length(along);
    const int paces = static_cast<int>(metres / pace) + 1;
    constexpr float full_swing_from = 30;  // Metres of leg.
    const float swing =
        rules_.winding * std::min(1.0F, metres / full_swing_from) * random_.between(0.6F, 1);
    const float wavelength = random_.between(22, 40);
    const float phase = random_.between(0, 2 * pi);
    level_.sections.push_back({{}, {}, stops_.back()});
    int last = stops_.back();
    for (int i = 1; i <= paces; ++i) {
      const float share = static_cast<float>(i) / static_cast<float>(paces);
      const float ease = std::min(1.0F, 5 * share * (1 - share));
      const auto wave =
          static_cast<float>(direction(phase + 2 * pi * share * metres / wavelength).y);
      const Vec2 at = from + along * share + left_of(unit(along)) * (swing * ease * ease * wave);
      level_.solution_length += distance(at, level_.spots[last].place.at);
      const int area = world_.waypoints[route_[share <= 0.5F ? leg : leg + 1]].area;
      const int spot = add_spot({{0, at}, leg, area, level_.solution_length});
      level_.strips.push_back({std::exchange(last, spot), spot, half_width_});
    }
    stops_.push_back(last);
  }

  void open_clearing(const SpotGrid& grid, int stop) {
    const int centre = stops_[stop];
    const bool at_an_end = centre == level_.start || centre == level_.exit;
    const bool wanted = random_.chance(rules_.clearing_share);
    float radius = random_.between(smallest_clearing + 1, largest_clearing);
    if (!wanted && !at_an_end) return;
    const int first_own = stops_[std::max(stop - 1, 0)];
    const int last_own = stops_[std::min<std::size_t>(stop + 1, stops_.size() - 1)];
    grid.any_within(level_.spots[centre].place.at, 2 * largest_clearing + thicket,
                    [&](int spot, float apart) {
                      if (spot <= first_own || spot >= last_own) {
                        if (spot != centre)
                          radius = std::min(radius, apart - radius_[spot] - thicket - pace / 4);
                      }
                      return false;
                    });
    if (radius < std::max(smallest_clearing, half_width_)) return;
    radius_[centre] = radius;
    level_.strips.push_back({centre, centre, radius});
  }

  /// Grows a pace at a time, and ends blind before it would come near other ground.
  void lay_side_trail(SpotGrid& grid, int fork, Vec2 heading) {
    constexpr float sharpest_curl = radians(9);  // For each pace.
    constexpr float parting = 0.5F;  // Metres apart from other trails for each metre gone.
    const Vec2 curl = narrow(direction(random_.between(-sharpest_curl, sharpest_curl)));
    const float wanted =
        rules_.side_trail_length * random_.between(0.7F, 1.3F) + radius_[fork] - half_width_;
    const std::size_t spots_before = level_.spots.size();
    const std::size_t strips_before = level_.strips.size();
    Spot spot = level_.spots[fork];
    spot.astray = true;
    int last = fork;
    int paces_outside = 0;
    for (int paces = 1; pace * static_cast<float>(paces) <= wanted; ++paces) {
      const float gone = pace * static_cast<float>(paces);
      spot.place.at += heading * pace;
      const bool crowded = grid.any_within(
          spot.place.at, largest_clearing + half_width_ + 2 * thicket, [&](int other, float apart) {
            const float needed = radius_[other] + half_width_ + thicket + pace / 4;
            const bool from_this_fork =
                distance(level_.spots[other].place.at, level_.spots[fork].place.at) < 2 * needed &&
                std::abs(level_.spots[other].progress - spot.progress) * level_.solution_length <
                    2 * needed;
            return other != fork && apart < (from_this_fork && radius_[other] == half_width_
                                                 ? std::min(needed, gone * parting)
                                                 : needed);
          });
      if (crowded) break;
      if (gone > radius_[fork]) ++paces_outside;
      const int added = add_spot(spot);
      level_.spots.back().astray = gone > radius_[fork] + pace;
      level_.strips.push_back({std::exchange(last, added), added, half_width_});
      if (paces > 1) heading = rotated(heading, curl);
    }
    if (paces_outside < fewest_side_paces) {
      level_.spots.resize(spots_before);
      radius_.resize(spots_before);
      level_.strips.resize(strips_before);
    }
    grid.catch_up();
  }

  void box_sections() {
    for (Section& section : level_.sections) {
      const Vec2 at = level_.spots[section.entrance].place.at;
      section.min = section.max = {at.x, at.y, 0};
    }
    for (std::size_t i = 0; i < level_.spots.size(); ++i) {
      const Vec2 at = level_.spots[i].place.at;
      Section& section = level_.sections[level_.spots[i].section];
      section.min = {std::min(section.min.x, at.x - radius_[i]),
                     std::min(section.min.y, at.y - radius_[i]), 0};
      section.max = {std::max(section.max.x, at.x + radius_[i]),
                     std::max(section.max.y, at.y + radius_[i]), 0};
    }
  }

  const ForestRules& rules_;
  Random& random_;
  Level& level_;
  const World& world_;
  const std::vector<int>& route_;
  float half_width_;
  std::vector<int> stops_;     ///< By step of the route: its waypoint's spot.
  std::vector<float> radius_;  ///< By spot: of the ground round it.
};

}  // namespace

void lay_trails(const ForestRules& rules, Random& random, Level& level) {
  TrailLayer(rules, random, level).lay();
}

}  // namespace wieven
