#include "viewer/scene/forest.hpp"

#include "core/level/forest.hpp"
#include "core/space/obstacles.hpp"
#include "viewer/art/props.hpp"
#include "viewer/art/trees.hpp"
#include "viewer/scene/moment.hpp"

namespace wieven::viewer {

namespace {

// Metres.
constexpr float surroundings = 14;  ///< Trails and lamps further from a patch don't affect it.
constexpr float bank_height = 0.3F;
constexpr float hedge_from = 0.85F;  ///< From the trail's edge: the belt of thick undergrowth.
constexpr float hedge_to = 2.8F;
constexpr float ground_repeat = 4;

class Patch {
 public:
  Patch(const Level& level, Place corner)
      : level_(level),
        corner_(corner),
        centre_(corner.at + Vec2{patch_size, patch_size} * 0.5F),
        random_(art_chance(combine(static_cast<std::int64_t>(corner.at.x),
                                   static_cast<std::int64_t>(corner.at.y)))) {
    for (const Strip& strip : level.strips) {
      if (level.spots[strip.from].place.cell == corner.cell &&
          outside(strip, centre_) < surroundings)
        strips_.push_back(strip);
    }
  }

  Model build() {
    add_landmarks();
    add_ground();
    add_trees();
    add_undergrowth();
    add_mist();
    bake(model_, lamps_);
    return std::move(model_);
  }

 private:
  Vec2 at(int spot) const { return level_.spots[spot].place.at; }
  Vec2 nearest_on(const Strip& strip, Vec2 p) const {
    return nearest_on_segment(p, at(strip.from), at(strip.to));
  }
  float outside(const Strip& strip, Vec2 p) const {
    return distance(p, nearest_on(strip, p)) - strip.radius;
  }
  /// Metres beyond the edge of the trodden ground; negative on it.
  float off_trail(Vec2 p) const {
    float least = surroundings;
    for (const Strip& strip : strips_) least = std::min(least, outside(strip, p));
    return least;
  }
  bool holds(Vec2 p) const {
    const Vec2 inside = p - corner_.at;
    return std::min(inside.x, inside.y) >= 0 && std::max(inside.x, inside.y) < patch_size;
  }
  Vec2 point(float u, float v) const { return corner_.at + Vec2{u, v} * patch_size; }
  static float height(float off) { return bank_height * glm::smoothstep(0.0F, hedge_to, off); }

  /// Its light falls on every patch near it, but only one holds its model.
  void place(const Fixture& fixture, Vec2 where, Vec2 facing) {
    Fixture placed;
    placed.add(fixture, standing(lifted(where), heading_of(facing)));
    lamps_.insert(lamps_.end(), placed.lamps.begin(), placed.lamps.end());
    if (holds(where)) model_.append(placed.model, mat4(1));
  }
  bool is_near(Place where) const {
    return where.cell == corner_.cell &&
           distance(where.at, centre_) < surroundings + patch_size / 2;
  }

  void add_landmarks() {
    for (const Barrow& barrow : level_.barrows) {
      if (!is_near(barrow.place)) continue;
      const auto apart = [&](const Spot& spot) { return squared(spot.place.at - barrow.place.at); };
      const Vec2 trail = std::ranges::min_element(level_.spots, {}, apart)->place.at;
      static const Fixture mound = barrow_mound();
      place(mound, barrow.place.at, trail - barrow.place.at);
      glades_.push_back({barrow.place.at, barrow_radius + 1});
      glades_.push_back({(barrow.place.at + trail) * 0.5F, distance(barrow.place.at, trail) / 3});
    }
    for (const Prop& prop : level_.props) {
      if (is_near(prop.place)) place(prop_named(prop.name), prop.place.at, {1, 0});
    }
    if (is_near(level_.spots[level_.exit].place))
      place(exit_gate(), at(level_.exit), way_to_exit(level_));
  }

  void add_ground() {
    constexpr int squares = 12;
    constexpr vec3 moss{0.3F, 0.42F, 0.24F};
    constexpr vec3 litter{0.48F, 0.36F, 0.22F};
    constexpr vec3 open_sky{0.035F, 0.048F, 0.07F};  // The trail catches more of the moon.
    constexpr float fraying = 0.5F;                  // Metres inside the edge where earth shows.
    Mesh ground;
    ground.sheet(squares, squares, [&](float u, float v) {
      const Vec2 p = point(u, v);
      const float off = off_trail(p);
      const vec3 where = lifted(p, height(off));
      const float trodden = 0.5F - (off + fraying) * 0.6F;
      return Vertex{
          where, up, vec2(where) / ground_repeat,
          vec4(glm::mix(moss, litter, 0.5F + noise(vec2(where) * 0.23F)), std::min(trodden, 0.9F)),
          open_sky * glm::clamp(trodden, 0.0F, 1.0F)};
    });
    for (Vertex& vertex : ground.vertices) vertex.normal = up;  // Or the patches' seams would show.
    model_[Surface::ground].append(ground, mat4(1));
  }

  void add_trees() {
    const LevelIndex& index = level_.index;
    for_obstacles_near(level_, corner_.cell, corner_.at, point(1, 1), 0, [&](int first, int last) {
      for (int i = first; i < last; ++i) {
        const Circle trunk{{index.obstacle_x[i], index.obstacle_y[i]}, index.obstacle_radius[i]};
        if (holds(trunk.at)) add_tree(model_, trunk, random_);
      }
    });
  }

  void add_undergrowth() {
    constexpr int plots = 11;
    for (int plot = 0; plot < plots * plots; ++plot) {
      const int row = plot / plots;
      const float u = (plot % plots + random_.share()) / plots;
      const Vec2 p = point(u, (row + random_.share()) / plots);
      const float off = off_trail(p);
      const vec3 root = lifted(p, height(off));
      const bool in_glade = std::ranges::any_of(
          glades_, [&](Circle glade) { return distance(glade.at, p) < glade.radius; });
      plant(root, off, in_glade);
    }
  }

  void plant(vec3 root, float off, bool in_glade) {
    constexpr float stone_share = 0.04F;
    constexpr float hedge_share = 0.62F;
    constexpr float shrub_share = 0.07F;
    constexpr float sapling_share = 0.04F;
    if (off < 0) {
      if (!random_.chance(stone_share)) return;
      model_[Surface::rock].ball(root, vec3(1, 0.8F, 0.5F) * random_.between(0.06F, 0.16F),
                                 {0.6F, 0.58F, 0.52F, 1}, 6, 0.5F);
    } else if (off < hedge_from || (in_glade && off < hedge_to)) {
      add_herb(model_, root, random_);
    } else if (in_glade) {
      return;
    } else if (random_.chance(sapling_share)) {
      add_sapling(model_, root, random_);
    } else if (random_.chance(off < hedge_to ? hedge_share : shrub_share)) {
      add_shrub(model_, root, random_);
    }
  }

  /// A low bank that wanders about its place.
  void add_mist() {
    constexpr vec4 tint{0.3F, 0.38F, 0.47F, 0.45F};
    constexpr float wander = 2.5F;
    const float u = random_.share();
    const vec3 where = lifted(point(u, random_.share()), 0.8F);
    const float phase = random_.between(0, full_turn);
    model_[Surface::mist].billboard(where, {4.5F, 0.9F}, tint, {}, {wander, phase});
  }

  const Level& level_;
  Place corner_;
  Vec2 centre_;
  Random random_;
  std::vector<Strip> strips_;
  std::vector<Circle> glades_;  ///< Kept clear, so that the barrows can be seen from the trail.
  std::vector<Lamp> lamps_;
  Model model_;
};

}  // namespace

Model forest_patch(const Level& level, Place corner) { return Patch(level, corner).build(); }

Model night_sky() {
  Model model;
  Mesh& sky = model[Surface::sky];
  sky.sheet(32, 14, [](float u, float v) {
    const float slope = glm::mix(-0.25F, 1.57F, v);
    const vec3 out = compass(u * full_turn) * std::cos(slope) + up * std::sin(slope);
    return Vertex{out, up, vec2(out) / (1 + out.z) * 1.4F,
                  vec4(vec3(glm::smoothstep(0.2F, 0.6F, out.z)), 1)};
  });
  return model;
}

}  // namespace wieven::viewer
