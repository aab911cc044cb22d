#include "core/analysis/dungeon.hpp"

#include <map>
#include <numeric>
#include <sstream>
#include <tuple>

#include "core/base/errors.hpp"

namespace wieven {

namespace {

using Kind = Dungeon::Deed::Kind;

bool is_small_key(const std::string& mark) { return mark == "k" || mark.starts_with("k:"); }

bool is_kept_for_good(const std::string& mark) {
  return mark == "K" || mark == "I" ||
         (mark.size() > 1 && mark[0] == 'S' &&
          mark.find_first_not_of("0123456789", 1) == std::string::npos);
}

class MarkReader {
 public:
  Dungeon dungeon;

  void add_room(const MarkedRoom& marked) {
    const int index = dungeon.size();
    Dungeon::Room room{marked.id};
    int keys = 0;
    for (const std::string& mark : marks_in(marked.label)) {
      if (mark == "s") {
        if (dungeon.start != none && dungeon.start != index)
          throw InputError("more than one room is marked s, as the start");
        dungeon.start = index;
      }
      room.goal |= mark == "t";
      if (is_small_key(mark)) room.gives.set(deed({Kind::key, mark, index}, keys++));
      if (is_kept_for_good(mark)) room.gives.set(deed({Kind::mark, mark}));
    }
    if (room.goal) dungeon.goals.push_back(index);
    dungeon.rooms.push_back(std::move(room));
  }

  void add_door(const MarkedDoor& marked) {
    const auto [low, high] = std::minmax(marked.from, marked.to);
    if (low < 0 || high >= dungeon.size() || !(marked.length > 0) || !std::isfinite(marked.length))
      throw InputError("a door must join two of the rooms, and have a length above 0");
    const std::vector<std::string> marks = marks_in(marked.label);
    if (low == high || std::ranges::count(marks, "s") > 0) return;
    Dungeon::Door door{marked.from, marked.to, marked.length};
    for (const std::string& mark : marks) {
      if (is_small_key(mark)) door.locks.set(deed({Kind::lock, mark, low, high}));
      if (is_kept_for_good(mark)) door.needs.set(deed({Kind::mark, mark}));
    }
    dungeon.doors.push_back(door);
  }

 private:
  /// Its bit. `copy` tells the keys of one room apart.
  int deed(const Dungeon::Deed& wanted, int copy = 0) {
    const auto [entry, fresh] =
        bits_.emplace(std::tuple(wanted.kind, wanted.mark, wanted.room, wanted.other, copy),
                      static_cast<int>(bits_.size()));
    const int bit = entry->second;
    if (!fresh) return bit;
    if (bit == most_deeds) {
      throw InputError("there are more than the limit of " + std::to_string(most_deeds) +
                       " keys, locks and kinds of item together");
    }
    dungeon.deeds.push_back(wanted);
    if (wanted.kind == Kind::mark) return bit;
    const std::size_t index = kinds_.emplace(wanted.mark, kinds_.size()).first->second;
    dungeon.key_kinds.resize(kinds_.size());
    Dungeon::KeyKind& kind = dungeon.key_kinds[index];
    (wanted.kind == Kind::key ? kind.keys : kind.locks).set(bit);
    return bit;
  }

  std::map<std::tuple<Kind, std::string, int, int, int>, int> bits_;
  std::map<std::string, std::size_t> kinds_;
};

}  // namespace

std::vector<Link> Dungeon::links() const {
  std::vector<Link> pairs;
  for (const Door& door : doors) {
    if (pairs.empty() || pairs.back().from != door.from || pairs.back().to != door.to)
      pairs.push_back({door.from, door.to});
  }
  return pairs;
}

std::vector<std::string> marks_in(const std::string& label) {
  constexpr const char* blanks = " \t\r\n";
  std::vector<std::string> marks;
  std::istringstream text(label);
  for (std::string part; std::getline(text, part, ',');) {
    const std::size_t first = part.find_first_not_of(blanks);
    if (first != std::string::npos)
      marks.push_back(part.substr(first, part.find_last_not_of(blanks) + 1 - first));
  }
  return marks;
}

Dungeon read_marks(const std::vector<MarkedRoom>& rooms, std::vector<MarkedDoor> doors) {
  MarkReader reader;
  Dungeon& dungeon = reader.dungeon;
  for (const MarkedRoom& room : rooms) reader.add_room(room);
  if (dungeon.start == none || dungeon.goals.empty())
    throw InputError("one room must be marked s, as the start, and at least one t, as a goal");
  std::ranges::stable_sort(doors, {},
                           [](const MarkedDoor& d) { return std::tuple(d.from, d.to, d.length); });
  for (const MarkedDoor& door : doors) reader.add_door(door);
  dungeon.first_door.assign(rooms.size() + 1, 0);
  for (const Dungeon::Door& door : dungeon.doors) ++dungeon.first_door[door.from + 1];
  std::partial_sum(dungeon.first_door.begin(), dungeon.first_door.end(),
                   dungeon.first_door.begin());
  return std::move(dungeon);
}

}  // namespace wieven
