#include "core/analysis/route_states.hpp"

#include <unordered_map>

#include "core/trail/chooser.hpp"

namespace wieven {

namespace {

constexpr int the_exit = 0;

class Enumeration {
 public:
  Enumeration(const World& world, const RouteRules& rules, Budget& budget)
      : chooser_(world, rules), budget_(budget) {
    states_.push_back({.at = world.exit, .success = 1});
  }

  std::vector<RouteState> run() && {
    arrive();
    while (!open_.empty()) {
      const Open& top = open_.back();
      if (top.done == top.state.ways) {
        close();
        continue;
      }
      chooser_.take(top.choice, top.state.link[top.done] == top.choice.right);
      if (const int known = arrive(); known != none) step_back(known);
    }
    return std::move(states_);
  }

 private:
  struct Open {
    std::uint64_t key;
    Choice choice;
    RouteState state;
    int done = 0;
  };

  /// The state that the walk is in, if that is known. Otherwise it opens one, and gives none.
  int arrive() {
    if (chooser_.walk().arrived()) return the_exit;
    constexpr int steps_to_keep_a_state = 10;
    constexpr int strikes_to_a_step = 64;
    const Outlook outlook = chooser_.outlook();
    budget_.spend(
        outlook.work + steps_to_keep_a_state + chooser_.walk().depth() / strikes_to_a_step,
        "the world has too many states to enumerate; sample it with wv.routes, or raise "
        "budget");
    if (const auto known = by_key_.find(outlook.key); known != by_key_.end()) return known->second;

    const Choice choice = chooser_.choose();
    // No one walk searches more than all of them together, and all share the first search. Between
    // those two cases, only sampling can tell how often the limit strikes.
    if (choice.failure == Failure::search_limit && !open_.empty()) {
      throw InputError(
          "following every route uses up route.search_limit; raise it, or sample with wv.routes");
    }
    RouteState state{chooser_.walk().at(), choice.failure};
    if (choice.failure == Failure::nothing) {
      state.ways = choice.decider == Decider::coin ? 2 : 1;
      state.link = {choice.go_right ? choice.right : choice.left, choice.right};
    }
    open_.push_back({outlook.key, choice, state});
    return none;
  }

  void step_back(int from) {
    chooser_.undo();
    Open& top = open_.back();
    top.state.next[top.done++] = from;
    top.state.success += states_[from].success / top.state.ways;
  }

  void close() {
    const int index = static_cast<int>(states_.size());
    states_.push_back(open_.back().state);
    by_key_.emplace(open_.back().key, index);
    open_.pop_back();
    if (!open_.empty()) step_back(index);
  }

  Chooser chooser_;
  Budget& budget_;
  std::vector<RouteState> states_;
  std::vector<Open> open_;
  std::unordered_map<std::uint64_t, int> by_key_;
};

}  // namespace

RouteStates enumerate_routes(std::shared_ptr<const World> world, const RouteRules& rules,
                             Budget& budget) {
  std::vector<RouteState> states = Enumeration(*world, rules, budget).run();
  return {std::move(world), std::move(states)};
}

}  // namespace wieven
