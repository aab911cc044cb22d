#include "core/tiles/locks.hpp"

#include <algorithm>

namespace wieven::tiling {

namespace {

/// Locks the doorway into some tiles, and adds those tiles to `locked`.
bool lock_doorways(Site& site, int kind, std::vector<int>& locked) {
  const LockKind& rule = site.set.locks[kind];
  const IntRange stretch = rule.stretch(site.counts.main_path);
  std::vector<int> choices;
  site.charge_scan(site.size());
  for (int i = 1; i < site.size(); ++i) {
    const Placed& tile = site.tiles[i];
    const Where where = i < site.counts.main_path ? Where::main : Where::branch;
    if (!tile.on_loop && tile.lock == none && (rule.on == Where::any || rule.on == where) &&
        tile.fork >= stretch.low && tile.fork <= stretch.high)
      choices.push_back(i);
  }
  if (std::ssize(choices) < rule.count.low) return false;
  for (int left = site.random.integer(rule.count.low, rule.count.high);
       left > 0 && !choices.empty(); --left) {
    locked.push_back(take_any_of(choices, site.random));
    site.tiles[locked.back()].lock = kind;
  }
  return true;
}

bool is_behind(const Site& site, int tile, int lock) {
  if (lock < site.counts.main_path) return site.tiles[tile].fork >= lock;
  while (tile > lock) tile = site.tiles[tile].parent.tile;
  return tile == lock;
}

/// Hides a key among the tiles whose `stage` is at most `latest`. It should be worth a detour: a
/// dead end is best, then a side tile, and the newest region is better than old ground.
bool hide_key(Site& site, int kind, const std::vector<int>& stage, int latest) {
  std::vector<int> best;
  int best_merit = 0;
  site.charge_scan(site.size());
  for (int i = 0; i < site.size(); ++i) {
    if (stage[i] > latest || site.is_goal(i) || site.tiles[i].key != none ||
        !site.type_of(i).holds_keys)
      continue;
    const int seclusion = site.is_dead_end(i) ? 3 : i >= site.counts.main_path ? 2 : i > 0 ? 1 : 0;
    const int merit = 2 * seclusion + (stage[i] == latest ? 3 : 0);
    if (merit > best_merit) best.clear();
    best_merit = std::max(best_merit, merit);
    if (merit == best_merit) best.push_back(i);
  }
  if (best.empty()) return false;
  site.tiles[take_any_of(best, site.random)].key = kind;
  return true;
}

}  // namespace

bool place_locks(Site& site) {
  std::vector<int> locked;
  for (int kind = 0; kind < std::ssize(site.set.locks); ++kind) {
    if (!lock_doorways(site, kind, locked)) return false;
  }
  if (locked.empty()) return true;
  site.counts.locks = static_cast<int>(locked.size());
  std::ranges::sort(locked, {}, [&](int tile) { return std::pair(site.tiles[tile].fork, tile); });

  // A tile's stage is how many of the locks, in that order, must be open to reach it.
  std::vector<int> stage(site.size(), 0);
  for (int i = 0; i < site.counts.locks; ++i) stage[locked[i]] = i + 1;
  for (int i = 1; i < site.size(); ++i)
    stage[i] = std::max(stage[i], stage[site.tiles[i].parent.tile]);

  std::array<int, limits::key_kinds> hidden{};
  for (int i = 0; i < site.counts.locks; ++i) {
    const int kind = site.tiles[locked[i]].lock;
    const auto needed = std::ranges::count_if(locked, [&](int other) {
      return site.tiles[other].lock == kind &&
             (other == locked[i] || !is_behind(site, other, locked[i]));
    });
    for (; hidden[kind] < needed; ++hidden[kind]) {
      if (!hide_key(site, kind, stage, i)) return false;
    }
  }
  return true;
}

}  // namespace wieven::tiling
