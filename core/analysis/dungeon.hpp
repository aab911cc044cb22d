// Rooms and one-way doors, with the keys and locks that their marks stand for: a level's graph, or
// someone else's. docs/graphs.md lists the marks.
#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "core/base/limits.hpp"
#include "core/graph/world.hpp"

namespace wieven {

inline constexpr int most_deeds = 512;
static_assert(most_deeds >= limits::pickups + limits::locks);

/// What a player has done for good: a bit for each key taken, lock opened and mark gained.
using Deeds = std::bitset<most_deeds>;

struct MarkedRoom {
  std::string id;
  std::string label;
};

struct MarkedDoor {
  int from = 0;
  int to = 0;
  std::string label;
  double length = 1;
};

struct Dungeon {
  struct Deed {
    enum class Kind : std::uint8_t { key, lock, mark };
    Kind kind = Kind::mark;
    std::string mark;
    int room = none;   ///< A key's, or one side of a lock.
    int other = none;  ///< The other side.
  };
  struct Room {
    std::string id;
    bool goal = false;
    Deeds gives;
  };
  struct Door {
    int from = 0;
    int to = 0;
    double length = 1;
    Deeds needs;  ///< Marks.
    Deeds locks;
  };
  /// Any key of a kind opens any one lock of it.
  struct KeyKind {
    Deeds keys;
    Deeds locks;
  };

  std::vector<Room> rooms;
  std::vector<Door> doors;  ///< By `from`, then `to`. None is impassable or leads back to its room.
  std::vector<int> first_door;  ///< Those out of room r are first_door[r] up to first_door[r + 1].
  std::vector<Deed> deeds;
  std::vector<KeyKind> key_kinds;
  int start = none;
  std::vector<int> goals;

  int size() const { return static_cast<int>(rooms.size()); }
  /// The pairs of rooms with a door from the first to the second, each once.
  std::vector<Link> links() const;
};

constexpr auto names_of(Dungeon::Deed::Kind) { return words("key", "lock", "mark"); }

/// A label's comma-separated marks, without the white space round them.
std::vector<std::string> marks_in(const std::string& label);

/// Throws InputError unless there is one start, a goal, and no more than `most_deeds` deeds.
Dungeon read_marks(const std::vector<MarkedRoom>& rooms, std::vector<MarkedDoor> doors);

}  // namespace wieven
