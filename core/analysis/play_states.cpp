#include "core/analysis/play_states.hpp"

#include <unordered_map>

namespace wieven {

namespace {

bool has_keys_for(const Dungeon& dungeon, const Deeds& done) {
  return std::ranges::all_of(dungeon.key_kinds, [&](const Dungeon::KeyKind& kind) {
    return (done & kind.locks).count() <= (done & kind.keys).count();
  });
}

class Explorer {
 public:
  PlayStates play;

  explicit Explorer(const Dungeon& dungeon) : dungeon_(dungeon) {
    reach(dungeon.start, number_of(dungeon.rooms[dungeon.start].gives), none);
  }

  void try_door(int state, const Dungeon::Door& door) {
    const int deeds = play.states[state].deeds;
    const Deeds done = play.deeds[deeds];
    if ((door.needs & ~done).any()) return;
    if ((door.locks & ~done).any() && !has_keys_for(dungeon_, done | door.locks)) return;
    const Deeds after = done | door.locks | dungeon_.rooms[door.to].gives;
    const int next = reach(door.to, after == done ? deeds : number_of(after), state);
    // Of doors side by side that come to the same, the first is the shortest.
    for (auto move = play.moves.rbegin(); move != play.moves.rend(); ++move) {
      if (move->from != state || play.states[move->to].room != door.to) break;
      if (move->to == next) return;
    }
    play.moves.push_back({state, next});
    play.lengths.push_back(door.length);
  }

 private:
  int number_of(const Deeds& deeds) {
    const auto [entry, fresh] = deed_numbers_.try_emplace(deeds, play.deeds.size());
    if (fresh) play.deeds.push_back(deeds);
    return entry->second;
  }

  int reach(int room, int deeds, int before) {
    const auto [entry, fresh] =
        state_numbers_.try_emplace(std::int64_t{deeds} * dungeon_.size() + room, play.size());
    if (fresh) play.states.push_back({room, deeds, before});
    if (fresh && dungeon_.rooms[room].goal) play.won.push_back(entry->second);
    return entry->second;
  }

  const Dungeon& dungeon_;
  std::unordered_map<Deeds, int> deed_numbers_;
  std::unordered_map<std::int64_t, int> state_numbers_;
};

}  // namespace

std::vector<int> PlayStates::way_to(int state) const {
  std::vector<int> rooms;
  for (; state != none; state = states[state].before) rooms.push_back(states[state].room);
  std::ranges::reverse(rooms);
  return rooms;
}

PlayStates explore(const Dungeon& dungeon, Extent extent, Budget& budget) {
  Explorer explorer(dungeon);
  PlayStates& play = explorer.play;
  for (int state = 0; state < play.size() && (extent == Extent::whole || play.won.empty());
       ++state) {
    const int room = play.states[state].room;
    if (dungeon.rooms[room].goal) continue;
    for (int door = dungeon.first_door[room]; door < dungeon.first_door[room + 1]; ++door) {
      budget.spend(1, "the keys and locks can be taken in too many orders; raise budget");
      explorer.try_door(state, dungeon.doors[door]);
    }
  }
  return std::move(play);
}

}  // namespace wieven
