// The level's fixed parts. Each is built as it comes into reach, and dropped with its section.
#pragma once

#include <map>

#include "sim/game/game.hpp"
#include "viewer/stage/stage.hpp"

namespace wieven::viewer {

class Scenery {
 public:
  Scenery(Stage& stage, const Level& level);

  /// With `from_outside`, rooms are shown whether or not the player could see into them.
  void update(const Game& game, vec3 eye, float reach, bool from_outside);
  bool shows(int cell) const;
  /// The sections that have anything in the scene, in rising order.
  std::vector<int> sections() const;

 private:
  /// A room, or a patch of an open cell.
  using Key = std::array<int, 3>;
  struct Chunk {
    std::vector<int> sections;  ///< A patch may lie across several.
    std::unique_ptr<Piece> piece;
  };

  Chunk& chunk(Key key);
  void show(Key key);
  void show_patches(int cell, Vec2 eye, float reach);
  bool is_enabled(int section) const { return std::ranges::binary_search(enabled_, section); }

  Stage& stage_;
  const Level& level_;
  std::span<const int> enabled_;
  std::vector<int> cells_;
  std::map<Key, Chunk> chunks_;
  Piece sky_;
};

}  // namespace wieven::viewer
