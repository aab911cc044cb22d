#include "viewer/scene/scenery.hpp"

#include <set>

#include "viewer/scene/forest.hpp"
#include "viewer/scene/room.hpp"

namespace wieven::viewer {

namespace {

Place corner_of(const std::array<int, 3>& key) {
  return {key[0], Vec2{static_cast<float>(key[1]), static_cast<float>(key[2])} * patch_size};
}

}  // namespace

Scenery::Scenery(Stage& stage, const Level& level) : stage_(stage), level_(level), sky_(stage) {
  sky_.set(night_sky());
}

Scenery::Chunk& Scenery::chunk(Key key) {
  Chunk& found = chunks_[key];
  if (!found.sections.empty()) return found;
  const Cell& cell = level_.cells[key[0]];
  if (cell.walled) {
    found.sections = {section_at(level_, {key[0], (cell.min.plan() + cell.max.plan()) * 0.5F})};
    return found;
  }
  for (const Vec2 corner : {Vec2{0, 0}, {1, 0}, {0, 1}, {1, 1}})
    found.sections.push_back(section_at(level_, {key[0], corner_of(key).at + corner * patch_size}));
  return found;
}

void Scenery::show(Key key) {
  Chunk& wanted = chunk(key);
  if (std::ranges::none_of(wanted.sections, [&](int section) { return is_enabled(section); }))
    return;
  if (!wanted.piece) {
    wanted.piece = std::make_unique<Piece>(stage_);
    wanted.piece->set(level_.cells[key[0]].walled ? room_model(level_, key[0])
                                                  : forest_patch(level_, corner_of(key)));
  }
  wanted.piece->show(true);
}

void Scenery::show_patches(int cell, Vec2 eye, float reach) {
  const auto patch = [](float metres) { return static_cast<int>(std::floor(metres / patch_size)); };
  for (int x = patch(eye.x - reach); x <= patch(eye.x + reach); ++x) {
    for (int y = patch(eye.y - reach); y <= patch(eye.y + reach); ++y) {
      const vec2 corner = lifted(corner_of({cell, x, y}).at);
      const vec2 from = lifted(eye);
      if (glm::distance(from, glm::clamp(from, corner, corner + patch_size)) < reach)
        show({cell, x, y});
    }
  }
}

void Scenery::update(const Game& game, vec3 eye, float reach, bool from_outside) {
  enabled_ = game.enabled_sections();
  std::erase_if(chunks_, [&](const auto& entry) {
    const Chunk& old = entry.second;
    if (old.piece) old.piece->show(false);
    const bool left_behind = !level_.cells[entry.first[0]].walled &&
                             distance(corner_of(entry.first).at, plan_of(eye)) > 2 * reach;
    return left_behind || (old.piece && std::ranges::none_of(old.sections, [&](int section) {
                             return is_enabled(section);
                           }));
  });
  cells_ = rooms_in_sight(level_, game.player.body.place, reach);
  if (from_outside) {
    for (const int section : enabled_) {
      const int cell = level_.spots[level_.sections[section].entrance].place.cell;
      if (!shows(cell)) cells_.push_back(cell);
    }
  }
  bool outdoors = false;
  for (const int cell : cells_) {
    if (level_.cells[cell].walled) {
      show({cell, 0, 0});
    } else {
      show_patches(cell, plan_of(eye), reach);
      outdoors = true;
    }
  }
  sky_.show(outdoors);
}

bool Scenery::shows(int cell) const { return std::ranges::count(cells_, cell) > 0; }

std::vector<int> Scenery::sections() const {
  std::set<int> found;
  for (const auto& [key, part] : chunks_) {
    if (!part.piece) continue;
    const auto own = std::ranges::find_if(part.sections, [&](int s) { return is_enabled(s); });
    found.insert(own == part.sections.end() ? part.sections.front() : *own);
  }
  return {found.begin(), found.end()};
}

}  // namespace wieven::viewer
