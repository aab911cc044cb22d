#include "core/analysis/solve.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/distances.hpp"
#include "core/analysis/play_states.hpp"

namespace wieven {

namespace {

std::vector<int> bits_of(const Dungeon& dungeon, const Deeds& deeds) {
  std::vector<int> bits;
  for (int bit = 0; bit < std::ssize(dungeon.deeds); ++bit) {
    if (deeds[bit]) bits.push_back(bit);
  }
  return bits;
}

std::string what_it_needs(const Dungeon& dungeon, const Dungeon::Door& door) {
  std::vector<std::string> needs;
  for (const int bit : bits_of(dungeon, door.needs | door.locks)) {
    const std::string& mark = dungeon.deeds[bit].mark;
    needs.push_back(door.locks[bit] ? fmt::format("a key ({})", mark) : mark);
  }
  return fmt::format("{} to {} needs {}", dungeon.rooms[door.from].id, dungeon.rooms[door.to].id,
                     fmt::join(needs, " and "));
}

std::string obstacle_in(const Dungeon& dungeon, const PlayStates& play) {
  std::vector<bool> reached(dungeon.size());
  for (const PlayStates::State& state : play.states) reached[state.room] = true;
  std::vector<Link> beyond = dungeon.links();
  std::erase_if(beyond, [&](const Link& link) { return reached[link.from]; });
  const std::vector<int> to_goal = hops_from(dungeon.size(), reversed(beyond), dungeon.goals);

  constexpr std::size_t worth_naming = 5;
  std::vector<std::string> shut;
  for (const Dungeon::Door& door : dungeon.doors) {
    if (reached[door.from] && to_goal[door.to] != none && shut.size() < worth_naming)
      shut.push_back(what_it_needs(dungeon, door));
  }
  if (shut.empty()) {
    return fmt::format("no passable doors lead from the start, {}, to a goal",
                       dungeon.rooms[dungeon.start].id);
  }
  return fmt::format(
      "every way to a goal has a door that the player cannot open on reaching it: {}",
      fmt::join(shut, "; "));
}

}  // namespace

Verdict solve_dungeon(const Dungeon& dungeon, Budget& budget) {
  const PlayStates play = explore(dungeon, Extent::to_first_win, budget);
  if (play.won.empty()) return {{}, obstacle_in(dungeon, play)};
  return {play.way_to(play.won.front()), ""};
}

std::vector<Softlock> find_softlocks(const Dungeon& dungeon, Budget& budget) {
  const PlayStates play = explore(dungeon, Extent::whole, budget);
  const std::vector<int> to_win = hops_from(play.size(), reversed(play.moves), play.won);
  std::vector<bool> after_hope(play.size());
  for (const Link& move : play.moves) {
    if (to_win[move.from] != none) after_hope[move.to] = true;
  }
  std::vector<Softlock> softlocks;
  for (int state = 0; state < play.size(); ++state) {
    if (to_win[state] != none) continue;
    softlocks.push_back({play.way_to(state), bits_of(dungeon, play.deeds[play.states[state].deeds]),
                         after_hope[state]});
    budget.spend(std::ssize(softlocks.back().path),
                 "there are softlocks, and too many to list; raise budget");
  }
  return softlocks;
}

}  // namespace wieven
