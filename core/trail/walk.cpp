#include "core/trail/walk.hpp"

namespace wieven {

const Table<RouteRules>& route_parameters() {
  using R = RouteRules;
  constexpr R usual;
  static const Table<R> table{
      parameter(&R::lookahead, "lookahead", "complete",
                "Keep a step if the exit can follow it (complete), if anything new can be reached "
                "after it (reachable), or always (none)."),
      parameter(&R::max_same_turns, "max_same_turns", usual.max_same_turns, {0, 100}, "turns",
                "A turn repeats after this many of the same in a row; 0 switches the rule off."),
      parameter(&R::strict_turns, "strict_turns", usual.strict_turns,
                "Forbid repeats. Otherwise they are only avoided where no other rule decides."),
      parameter(&R::search_limit, "search_limit", usual.search_limit, {1, 200'000'000}, "waypoints",
                "How many waypoints the complete lookahead may look at in one generation."),
  };
  return table;
}

Turn turn_between(Point heading, Point step) {
  constexpr double tan_20_degrees = 0.36397023426620234;
  const double ahead = dot(heading, step);
  const double aside = cross(heading, step);
  if (ahead > 0 && std::abs(aside) <= ahead * tan_20_degrees) return Turn::straight;
  return aside >= 0 ? Turn::left : Turn::right;
}

namespace {

enum class Salt : std::uint8_t { waypoint, area, link, doomed };

std::uint64_t key_of(Salt salt, std::int64_t index) {
  return scramble(static_cast<std::uint64_t>(index * 4 + static_cast<int>(salt) + 4) * golden_step);
}

}  // namespace

Walk::Walk(const World& world, const RouteRules& rules)
    : world_(&world),
      rules_(rules),
      visited_(world.size()),
      entered_(world.areas.size()),
      flooded_(world.size()),
      area_flooded_(world.areas.size()) {
  const int area = area_of(world.start);
  visited_[world.start] = 1;
  if (area != none) entered_[area] = 1;
  if (area != none && world.straddles[area]) straddlers_.push_back(area);
  steps_.reserve(world.size());
  queue_.reserve(world.size());
  steps_.push_back(
      {world.start, none, world.waypoints[world.exit].at - world.waypoints[world.start].at,
       Turn::straight, 0, static_cast<int>(world.areas.size()) - (area == none ? 0 : 1), false});
}

bool Walk::repeats(int link) const {
  const Step& last = steps_.back();
  return last.streak > 0 && last.streak >= rules_.max_same_turns && turn_of(link) == last.turn;
}

/// Unvisited, and not in a consumed area.
bool Walk::is_free(int waypoint) const {
  const int area = area_of(waypoint);
  return visited_[waypoint] == 0 && (area == none || !entered(area) || area == area_of(at()));
}

bool Walk::may_visit(int waypoint) const {
  if (!is_free(waypoint)) return false;
  const int area = area_of(waypoint);
  return waypoint != world_->exit || unentered() == (area != none && !entered(area) ? 1 : 0);
}

void Walk::step(int link) {
  const Step last = steps_.back();
  const int to = world_->links[link].to;
  const int area = area_of(to);
  Step next{to, link,           world_->along(link),           turn_of(link),
            0,  last.unentered, area != none && !entered(area)};
  if (next.turn != Turn::straight) {
    next.streak = std::min(next.turn == last.turn ? last.streak + 1 : 1, rules_.max_same_turns);
  }
  if (next.entered_area) {
    entered_[area] = 1;
    --next.unentered;
    if (world_->straddles[area]) straddlers_.push_back(area);
  }
  visited_[to] = 1;
  steps_.push_back(next);
}

void Walk::undo() {
  visited_[at()] = 0;
  if (steps_.back().entered_area) {
    entered_[area_of(at())] = 0;
    if (world_->straddles[area_of(at())]) straddlers_.pop_back();
  }
  steps_.pop_back();
}

/// Spreads over free waypoints, going on from each for which `visit` says so.
template <class Visit>
void Walk::flood(Visit visit) {
  ++floods_;
  queue_.assign(1, at());
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const int from = queue_[next];
    for (int link = world_->first_link[from]; link < world_->first_link[from + 1]; ++link) {
      const int to = world_->links[link].to;
      if (flooded_[to] == floods_ || !is_free(to)) continue;
      flooded_[to] = floods_;
      if (visit(to)) queue_.push_back(to);
    }
  }
}

bool Walk::can_reach_more() {
  bool found = false;
  flood([&](int waypoint) {
    const int area = area_of(waypoint);
    found |= waypoint == world_->exit ? may_visit(waypoint) : area != none && !entered(area);
    return !found && waypoint != world_->exit;
  });
  return found;
}

// Earlier stages can't be reached again and later ones are untouched, so only this stage is
// flooded. That keeps a chain of small clusters linear. Of the areas out of reach, the key holds
// only whether any is unentered: which one it is changes nothing that follows.
Outlook Walk::outlook() {
  const Step& last = steps_.back();
  const int stage = world_->stage[at()];
  constexpr int streak_values = 512;
  const int turns = last.streak == 0 ? 0 : last.streak * 3 + static_cast<int>(last.turn);
  std::uint64_t key = key_of(Salt::link, std::int64_t{last.link + 1} * streak_values + turns);
  int enterable = world_->areas_after[stage];
  for (const int area : straddlers_) {
    if (world_->last_stage[area] <= stage) continue;
    --enterable;
    key ^= key_of(Salt::area, area);
  }
  bool way_out = false;
  flood([&](int waypoint) {
    if (world_->stage[waypoint] != stage) {
      way_out = true;
      return false;
    }
    key ^= key_of(Salt::waypoint, waypoint);
    const int area = area_of(waypoint);
    if (area != none && !entered(area) && world_->last_stage[area] == stage &&
        area_flooded_[area] != floods_) {
      area_flooded_[area] = floods_;
      ++enterable;
    }
    return true;
  });
  if (enterable < unentered()) key ^= key_of(Salt::doomed, 0);
  return {!way_out || enterable < unentered(), key,
          static_cast<int>(queue_.size() + straddlers_.size())};
}

}  // namespace wieven
