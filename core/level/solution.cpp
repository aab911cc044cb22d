#include "core/level/solution.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/limits.hpp"
#include "core/space/obstacles.hpp"

namespace wieven {

namespace {

class Solver {
 public:
  explicit Solver(const Level& level)
      : level_(level), taken_(level.pickups.size()), walk_{level.start} {}

  /// The spots from start to exit, or as far as the keys allow.
  std::vector<int> walk() {
    for (arrive(level_.start); walk_.back() != level_.exit;) {
      survey();
      if (!run_errand()) break;
    }
    return std::move(walk_);
  }

 private:
  bool shut(const Way& way) const { return way.lock != none && ((opened_ >> way.lock) & 1) == 0; }
  int keys_for(const Way& way) const { return keys_[level_.lock_keys[way.lock]]; }

  /// Shortest walks from here through open doorways. With so few loops, a plain queue beats a heap.
  void survey() {
    apart_.assign(level_.spots.size(), far_away);
    back_.resize(level_.spots.size());
    locks_.clear();
    queue_.assign(1, walk_.back());
    apart_[walk_.back()] = 0;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const int spot = queue_[next];
      for (const Way& way : level_.ways_from(spot)) {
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
    const int pickup = level_.index.pickup_at[spot];
    if (pickup == none || taken_[pickup] || level_.pickups[pickup].kind != PickupKind::key) return;
    taken_[pickup] = true;
    ++keys_[level_.pickups[pickup].key];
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
    --keys_[level_.lock_keys[way.lock]];
    opened_ |= OpenLocks{1} << way.lock;
    return true;
  }

  int nearest_key(int kind) const {
    int best = none;
    for (std::size_t i = 0; i < taken_.size(); ++i) {
      const Pickup& pickup = level_.pickups[i];
      if (!taken_[i] && pickup.kind == PickupKind::key && pickup.key == kind &&
          (best == none || apart_[pickup.spot] < apart_[best]))
        best = pickup.spot;
    }
    return best;
  }

  /// Deals with the lock in the way out if it can, and else with the nearest lock that it can.
  bool run_errand() {
    if (go_to(level_.exit)) return true;
    std::ranges::stable_sort(locks_, {}, [&](const auto& lock) {
      const bool in_the_way = level_.index.toward_exit[lock.first] == lock.second->to;
      return std::pair(!in_the_way, apart_[lock.first]);
    });
    return std::ranges::any_of(locks_, [&](const auto& lock) {
      return unlock(lock.first, *lock.second) ||
             go_to(nearest_key(level_.lock_keys[lock.second->lock]));
    });
  }

  const Level& level_;
  OpenLocks opened_ = 0;
  std::array<int, limits::key_kinds> keys_{};
  std::vector<bool> taken_;
  std::vector<int> walk_;
  std::vector<float> apart_;
  std::vector<int> back_;
  std::vector<int> queue_;
  std::vector<std::pair<int, const Way*>> locks_;  ///< Shut and within reach, from which spot.
};

}  // namespace

void mark_solution(Level& level) {
  constexpr float unmarked = -1;
  for (Spot& spot : level.spots) spot.progress = unmarked;
  std::vector<int> marked;
  marked.reserve(level.spots.size());
  float walked = 0;
  Vec2 before = level.spots[level.start].place.at;
  for (const int index : Solver(level).walk()) {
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
