// A route in the making, and which steps are open to it. docs/trails.md states the rules.
#pragma once

#include <cstdint>
#include <vector>

#include "core/graph/layout.hpp"

namespace wieven {

enum class Lookahead : std::uint8_t { complete, reachable, off };
constexpr auto names_of(Lookahead) { return words("complete", "reachable", "none"); }

struct RouteRules {
  Lookahead lookahead = Lookahead::complete;
  int max_same_turns = 1;
  bool strict_turns = true;
  int search_limit = 20'000'000;
};

const Table<RouteRules>& route_parameters();

Turn turn_between(Point heading, Point step);

/// What lies ahead of a walk.
struct Outlook {
  bool hopeless = false;  ///< No steps can finish it, whatever the turns.
  std::uint64_t key = 0;  ///< Walks with equal keys have the same open steps from here on.
  int work = 0;           ///< Waypoints looked at.
};

class Walk {
 public:
  Walk(const World& world, const RouteRules& rules);

  const World& world() const { return *world_; }
  const RouteRules& rules() const { return rules_; }
  int at() const { return steps_.back().at; }
  bool arrived() const { return at() == world_->exit; }
  int depth() const { return static_cast<int>(steps_.size()); }
  Point heading() const { return steps_.back().heading; }
  int unentered() const { return steps_.back().unentered; }
  bool entered(int area) const { return entered_[area] != 0; }

  Turn turn_of(int link) const { return turn_between(heading(), world_->along(link)); }
  bool repeats(int link) const;
  /// Whether the link's end may be visited next, whatever the turn.
  bool leads_on(int link) const { return may_visit(world_->links[link].to); }
  bool open(int link) const { return leads_on(link) && !(rules_.strict_turns && repeats(link)); }

  void step(int link);
  void undo();

  /// Whether an unentered area or an open exit can be reached, whatever the turns.
  bool can_reach_more();
  Outlook outlook();

 private:
  struct Step {
    int at;
    int link;
    Point heading;
    Turn turn;
    int streak;  ///< How many turns in a row have been `turn`, counted up to max_same_turns.
    int unentered;
    bool entered_area;
  };

  int area_of(int waypoint) const { return world_->waypoints[waypoint].area; }
  bool may_visit(int waypoint) const;
  bool is_free(int waypoint) const;
  template <class Visit>
  void flood(Visit visit);

  const World* world_;
  RouteRules rules_;
  std::vector<Step> steps_;
  std::vector<std::uint8_t> visited_, entered_;
  std::vector<int> straddlers_;  ///< The entered areas that straddle stages.
  std::vector<int> queue_;
  std::vector<std::uint64_t> flooded_, area_flooded_;  ///< The last flood that came there.
  std::uint64_t floods_ = 0;
};

}  // namespace wieven
