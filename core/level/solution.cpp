#include "core/level/solution.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/space/obstacles.hpp"

namespace wieven {

namespace {

class Solver {
 public:
  /// The spots from `from` to the exit, or as far as the keys allow.
  std::span<const int> walk(const Level& level, int from, const Holdings& holdings,
                            bool stop_at_key) {
    level_ = &level;
    held_ = holdings;
    walk_.assign(1, from);
    fetched_ = false;
    for (arrive(from); walk_.back() != level.exit && !(stop_at_key && fetched_);) {
      survey();
      if (!run_errand()) break;
    }
    return walk_;
  }

 private:
  bool shut(const Way& way) const {
    return way.lock != none && ((held_.opened >> way.lock) & 1) == 0;
  }
  int keys_for(const Way& way) const { return held_.keys[level_->lock_keys[way.lock]]; }

  /// Shortest walks from here through open doorways. With so few loops, a plain queue beats a heap.
  void survey() {
    apart_.assign(level_->spots.size(), far_away);
    back_.resize(level_->spots.size());
    locks_.clear();
    queue_.assign(1, walk_.back());
    apart_[walk_.back()] = 0;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const int spot = queue_[next];
      for (const Way& way : level_->ways_from(spot)) {
        if (shut(way)) {
          locks_.emplace_back(spot, &way);
        } else if (apart_[spot] + way.length < apart_[way.to]) {
          apart_[way.to] = apart_[spot] + way.length;
          back_[way.to] = spot;
          queue_.push_back(way.to);
        }
      }
    }
  }

  void arrive(int spot) {
    const int pickup = level_->index.pickup_at[spot];
    if (pickup == none || held_.taken[pickup] || level_->pickups[pickup].kind != PickupKind::key)
      return;
    held_.taken[pickup] = true;
    ++held_.keys[level_->pickups[pickup].key];
  }

  bool go_to(int target) {
    if (target == none || apart_[target] == far_away) return false;
    const int here = walk_.back();
    const auto first = std::ssize(walk_);
    for (int spot = target; spot != here; spot = back_[spot]) {
      walk_.push_back(spot);
      arrive(spot);
    }
    std::reverse(walk_.begin() + first, walk_.end());
    return true;
  }

  bool unlock(int spot, const Way& way) {
    if (keys_for(way) == 0) return false;
    go_to(spot);
    walk_.push_back(way.to);
    arrive(way.to);
    --held_.keys[level_->lock_keys[way.lock]];
    held_.opened |= OpenLocks{1} << way.lock;
    return true;
  }

  int nearest_key(int kind) const {
    int best = none;
    for (std::size_t i = 0; i < level_->pickups.size(); ++i) {
      const Pickup& pickup = level_->pickups[i];
      if (!held_.taken[i] && pickup.kind == PickupKind::key && pickup.key == kind &&
          (best == none || apart_[pickup.spot] < apart_[best]))
        best = pickup.spot;
    }
    return best;
  }

  bool fetch(int kind) { return fetched_ = go_to(nearest_key(kind)); }

  /// Fetches a key that the way out will need and that cannot be had further on, to save coming
  /// back.
  bool stock_up() {
    std::array<int, limits::key_kinds> lacking{};
    const std::vector<int>& onward = level_->index.toward_exit;
    for (int spot = walk_.back(); onward[spot] != spot; spot = onward[spot]) {
      const Way& way = *std::ranges::find(level_->ways_from(spot), onward[spot], &Way::to);
      if (shut(way)) ++lacking[level_->lock_keys[way.lock]];
    }
    for (std::size_t i = 0; i < level_->pickups.size(); ++i) {
      const Pickup& pickup = level_->pickups[i];
      if (pickup.kind == PickupKind::key && apart_[pickup.spot] == far_away && !held_.taken[i])
        --lacking[pickup.key];
    }
    for (int kind = 0; kind < limits::key_kinds; ++kind) {
      if (lacking[kind] > held_.keys[kind] && fetch(kind)) return true;
    }
    return false;
  }

  /// Deals with the lock in the way out if it can, and else with the nearest lock that it can.
  bool run_errand() {
    if (go_to(level_->exit) || stock_up()) return true;
    std::ranges::sort(locks_, {}, [&](const auto& lock) {
      const bool in_the_way = level_->index.toward_exit[lock.first] == lock.second->to;
      return std::tuple(!in_the_way, apart_[lock.first], lock.second->lock);
    });
    return std::ranges::any_of(locks_, [&](const auto& lock) {
      return unlock(lock.first, *lock.second) || fetch(level_->lock_keys[lock.second->lock]);
    });
  }

  const Level* level_ = nullptr;
  Holdings held_;
  bool fetched_ = false;  ///< The walk has gone out of its way for a key.
  std::vector<int> walk_;
  std::vector<float> apart_;
  std::vector<int> back_;
  std::vector<int> queue_;
  std::vector<std::pair<int, const Way*>> locks_;  ///< Shut and within reach, from which spot.
};

std::span<const int> solve(const Level& level, int from, const Holdings& holdings,
                           bool stop_at_key) {
  thread_local Solver solver;  // Kept, so that reading the map allocates nothing.
  return solver.walk(level, from, holdings, stop_at_key);
}

}  // namespace

std::span<const int> next_errand(const Level& level, int from, const Holdings& holdings) {
  return solve(level, from, holdings, true);
}

void mark_solution(Level& level) {
  constexpr float unmarked = -1;
  for (Spot& spot : level.spots) spot.progress = unmarked;
  std::vector<int> marked;
  marked.reserve(level.spots.size());
  float walked = 0;
  Vec2 before = level.spots[level.start].place.at;
  const std::span<const int> walk = solve(level, level.start, {}, false);
  for (const int index : walk) {
    Spot& spot = level.spots[index];
    walked += distance(std::exchange(before, spot.place.at), spot.place.at);
    if (spot.progress != unmarked) continue;
    spot.progress = walked;
    spot.astray = false;
    marked.push_back(index);
  }
  level.solution_length = walked;

  for (std::size_t next = 0; next < marked.size(); ++next) {
    for (const Way& way : level.ways_from(marked[next])) {
      Spot& spot = level.spots[way.to];
      if (spot.progress != unmarked) continue;
      spot.progress = level.spots[marked[next]].progress;
      spot.astray = std::ranges::none_of(level.ways_from(way.to), &Way::on_loop);
      marked.push_back(way.to);
    }
  }
  for (Spot& spot : level.spots) spot.progress = walked > 0 ? spot.progress / walked : 0;
}

}  // namespace wieven
