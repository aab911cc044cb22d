// The rules that pick a step. Generation, enumeration and world building all choose through this.
#pragma once

#include <unordered_map>

#include "core/trail/walk.hpp"

namespace wieven {

/// The left and right candidates, as links, and what decides between them.
struct Choice {
  Failure failure = Failure::nothing;
  int left = none;
  int right = none;
  Decider decider = Decider::only_step;
  bool go_right = false;  ///< Unless the coin decides.
};

class Chooser {
 public:
  Chooser(const World& world, const RouteRules& rules);

  const Walk& walk() const { return walk_; }
  Choice choose();
  Decision take(const Choice& choice, bool go_right);
  void undo();

  /// The walk's, with the struck entries in its key: choosers with equal keys give the same routes
  /// from here on, with the same probabilities.
  Outlook outlook();
  /// Whether open steps lead from here to the exit. False also once the search limit is spent.
  bool can_finish();
  bool out_of_work() const { return work_ > walk_.rules().search_limit; }
  /// The areas that were still unentered where `can_finish` came nearest to entering them all.
  const std::vector<int>& nearest_miss() const { return nearest_miss_; }

 private:
  bool survives_lookahead(int link);
  bool is_last_entry(int link) const;
  void note_miss();

  Walk walk_;
  std::vector<std::uint8_t> struck_;
  std::vector<int> entries_left_;  ///< By area.
  std::vector<int> strikes_;       ///< By step: the waypoint struck, or none.
  std::unordered_map<std::uint64_t, bool> finishes_;
  struct Branch {
    std::uint64_t key;
    int next_link;
  };
  std::vector<Branch> branches_;
  std::vector<int> nearest_miss_;
  int fewest_unentered_;
  std::int64_t work_ = 0;
};

}  // namespace wieven
