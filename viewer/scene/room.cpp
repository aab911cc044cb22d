#include "viewer/scene/room.hpp"

#include "viewer/art/props.hpp"
#include "viewer/scene/moment.hpp"
#include "viewer/scene/stairs.hpp"

namespace wieven::viewer {

namespace {

// Metres.
constexpr float wall_inset = 0.1F;  ///< Half a wall's thickness.
constexpr float jamb = 0.17F;       ///< Half the width of a door's frame.
constexpr float bay = 4;            ///< Between pilasters, and between beams.
constexpr float wall_square = 1;

constexpr vec4 dressed_stone{0.78F, 0.76F, 0.7F, 1};
constexpr vec4 beam_wood{0.55F, 0.42F, 0.3F, 1};

/// A style's stone. One that is named for a colour is washed with it.
vec4 stone_of(const Level& level, int style) {
  constexpr std::array stones{vec3{0.92F, 0.86F, 0.76F}, vec3{0.8F, 0.84F, 0.86F},
                              vec3{0.9F, 0.76F, 0.66F}, vec3{0.78F, 0.83F, 0.72F},
                              vec3{0.86F, 0.82F, 0.8F}};
  constexpr std::pair<std::string_view, vec3> washes[]{{"red", {1, 0.55F, 0.48F}},
                                                       {"yellow", {1, 0.88F, 0.45F}},
                                                       {"green", {0.58F, 0.88F, 0.55F}},
                                                       {"blue", {0.55F, 0.7F, 1}}};
  const auto index = static_cast<std::size_t>(style);
  const std::vector<std::string>& names = level.layout.plan.type_names;
  for (const auto& [name, wash] : washes) {
    if (index < names.size() && names[index] == name) return {wash, 1};
  }
  return {stones[index % stones.size()], 1};
}

class Mason {
 public:
  Mason(const Level& level, int index)
      : level_(level),
        index_(index),
        cell_(level.cells[index]),
        centre_((cell_.min.plan() + cell_.max.plan()) * 0.5F),
        half_(cell_.max.plan() - centre_),
        ceiling_(cell_.max.z - wall_inset),
        stone_(stone_of(level, cell_.style)) {}

  Model build() {
    add_floor(room_.model[Surface::paving], level_, index_, glm::mix(stone_, dressed_stone, 0.6F));
    for (const Facing wall : {Facing::east, Facing::north, Facing::west, Facing::south})
      add_wall(wall);
    add_ceiling();
    for (const Circle& pillar : cell_.obstacles.of(level_.obstacles)) add_pillar(pillar);
    furnish();
    bake(room_.model, room_.lamps);
    return std::move(room_.model);
  }

 private:
  float floor_at(Vec2 at) const { return floor_height(level_, {index_, at}); }

  /// One wall, made in a frame of its own: x is into the room from the cell's edge, y along it.
  struct Wall {
    mat4 placing;
    float half_length;
    Fixture parts;
    Vec2 plan(float y) const { return plan_of(placing * vec4(wall_inset, y, 0, 1)); }
  };

  void add_wall(Facing facing) {
    const Vec2 out = outward(facing);
    const Vec2 middle = centre_ + out * std::abs(dot(out, half_));
    Wall wall{standing(lifted(middle), heading_of(-out)), std::abs(cross(out, half_))};
    const auto along = [&](const Portal& portal) {
      return cross(-out, portal.sill.plan() - middle);
    };
    std::vector<Portal> doors;
    for (const Portal& portal : cell_.portals.of(level_.portals)) {
      if (portal.facing == facing) doors.push_back(portal);
    }
    std::ranges::sort(doors, {}, along);
    float done = -wall.half_length;
    for (const Portal& door : doors) {
      add_stretch(wall, done, along(door) - door.half_width);
      add_doorway(wall, door, along(door));
      done = along(door) + door.half_width;
    }
    add_stretch(wall, done, wall.half_length);
    room_.add(wall.parts, wall.placing);
  }

  void add_panel(Wall& wall, vec2 from, vec2 to) const {
    if (to.x <= from.x || to.y <= from.y) return;
    wall.parts.model[Surface::masonry].sheet(
        squares_across(to.x - from.x, wall_square), squares_across(to.y - from.y, wall_square),
        [&](float u, float v) {
          const vec2 p = glm::mix(from, to, vec2(u, v));
          // Grime gathers along the floor and under the ceiling.
          const float clear = std::min(std::abs(p.y - floor_at(wall.plan(p.x))), ceiling_ - p.y);
          return Vertex{{wall_inset, p.x, p.y},
                        up,
                        p / stone_repeat,
                        stone_ * (0.6F + 0.4F * std::min(clear, 1.0F))};
        });
  }

  /// Blank wall, with pilasters.
  void add_stretch(Wall& wall, float from, float to) const {
    add_panel(wall, {from, cell_.min.z}, {to, ceiling_});
    const int bays = squares_across(to - from, bay);
    for (int i = 1; i < bays; ++i) {
      const float y = glm::mix(from, to, 1.0F * i / bays);
      const float tall = (ceiling_ - cell_.min.z) / 2;
      Model& model = wall.parts.model;
      model[Surface::masonry].box({wall_inset, y, ceiling_ - tall}, {0.12F, 0.25F, tall},
                                  stone_ * 0.9F);
      model[Surface::rock].box({wall_inset, y, ceiling_ - 0.45F}, {0.2F, 0.33F, 0.1F},
                               dressed_stone);
      model[Surface::rock].box({wall_inset, y, floor_at(wall.plan(y))}, {0.17F, 0.31F, 0.35F},
                               dressed_stone * 0.8F);
    }
  }

  void add_doorway(Wall& wall, const Portal& door, float y) const {
    const float top = std::min(door.sill.z + door.height, ceiling_);
    add_panel(wall, {y - door.half_width, cell_.min.z}, {y + door.half_width, door.sill.z});
    add_panel(wall, {y - door.half_width, top}, {y + door.half_width, ceiling_});
    Mesh& frame = wall.parts.model[Surface::rock];
    constexpr int courses = 5;
    const float course = (top - door.sill.z) / courses;
    for (const float side : {-1.0F, 1.0F}) {
      for (int i = 0; i < courses; ++i) {
        const float half = jamb * (i % 2 == 0 ? 1.35F : 1);
        frame.box({wall_inset, y + side * (door.half_width + half - 0.01F),
                   door.sill.z + course * (i + 0.5F)},
                  {wall_inset, half, course / 2}, dressed_stone * (0.8F + 0.07F * (i % 3)));
      }
      frame.box({wall_inset, y + side * (door.half_width - 0.1F), top - 0.1F},
                {wall_inset * 0.9F, 0.1F, 0.1F}, dressed_stone * 0.8F);
    }
    frame.box({wall_inset, y, top + jamb - 0.01F},
              {wall_inset * 1.2F, door.half_width + 3 * jamb, jamb}, dressed_stone);
    // A flame by each doorway shows the ways on, whatever the state of the flashlight.
    const float beside = y + (y > 0 ? -1 : 1) * (door.half_width + 4 * jamb);
    if (std::abs(beside) < wall.half_length - wall_inset && door.beyond > index_)
      wall.parts.add(sconce(), standing({wall_inset, beside, door.sill.z}, 0));
  }

  void add_ceiling() {
    room_.model[Surface::paving].sheet(
        squares_across(2 * half_.x, 2 * wall_square), squares_across(2 * half_.y, 2 * wall_square),
        [&](float u, float v) {
          const vec3 at =
              lifted(centre_ + Vec2{half_.x * (1 - 2 * u), half_.y * (2 * v - 1)}, ceiling_);
          return Vertex{at, up, vec2(at) / stone_repeat, stone_ * 0.65F};
        });
    const bool long_east = half_.x > half_.y;
    const Vec2 lengthwise = long_east ? Vec2{half_.x, 0} : Vec2{0, half_.y};
    const vec3 half = long_east ? vec3(0.16F, half_.y, 0.17F) : vec3(half_.x, 0.16F, 0.17F);
    const int bays = squares_across(2 * length(lengthwise), bay);
    for (int i = 1; i < bays; ++i) {
      room_.model[Surface::bark].box(
          lifted(centre_ + lengthwise * (2.0F * i / bays - 1), ceiling_ - half.z), half, beam_wood);
    }
  }

  void add_pillar(Circle pillar) {
    const float floor = floor_at(pillar.at);
    const float r = pillar.radius;
    const auto ring = [&](float z, float radius) { return Ring{lifted(pillar.at, z), radius}; };
    room_.model[Surface::masonry].tube(
        {ring(cell_.min.z - wall_inset, r + 0.12F), ring(floor + 0.3F, r + 0.12F),
         ring(floor + 0.45F, r), ring((floor + ceiling_) / 2, r), ring(ceiling_ - 0.7F, r * 0.94F),
         ring(ceiling_, r + 0.4F)},
        12, stone_, {2, 1 / stone_repeat});
  }

  /// With its back to the nearest wall.
  void place(const Fixture& fixture, Vec2 at) {
    const Vec2 in = centre_ - at;
    const bool by_side = half_.x - std::abs(in.x) < half_.y - std::abs(in.y);
    room_.add(fixture, standing(lifted(at, floor_at(at)),
                                heading_of(by_side ? Vec2{in.x, 0} : Vec2{0, in.y})));
  }

  void furnish() {
    for (const Prop& prop : level_.props) {
      if (prop.place.cell == index_) place(prop_named(prop.name), prop.place.at);
    }
    for (const Barrow& barrow : level_.barrows) {
      if (barrow.place.cell == index_) place(barrow_grave(), barrow.place.at);
    }
    const Place exit = level_.spots[level_.exit].place;
    if (exit.cell != index_) return;
    room_.add(exit_shaft(ceiling_ - floor_at(exit.at)),
              standing(on_floor(level_, exit), heading_of(way_to_exit(level_))));
  }

  const Level& level_;
  int index_;
  const Cell& cell_;
  Vec2 centre_;
  Vec2 half_;
  float ceiling_;
  vec4 stone_;
  Fixture room_;
};

/// The directions from `right` anticlockwise to `left`, less than a half turn.
struct Wedge {
  Vec2 right;
  Vec2 left;

  bool holds(Vec2 way) const { return cross(right, way) >= 0 && cross(way, left) >= 0; }
  std::optional<Wedge> within(const Wedge& other) const {
    const Wedge both{holds(other.right) ? other.right : right,
                     holds(other.left) ? other.left : left};
    if (!other.holds(both.right) && both.right != other.right) return std::nullopt;
    return both;
  }
};

struct Lookout {
  const Level& level;
  Vec2 eye;
  float reach;
  std::vector<int> seen;

  void look(int cell, int came_from, const std::optional<Wedge>& view, int doors_left) {
    if (std::ranges::count(seen, cell) == 0) seen.push_back(cell);
    if (doors_left == 0) return;
    for (const Portal& portal : level.cells[cell].portals.of(level.portals)) {
      const Vec2 sill = portal.sill.plan() - eye;
      const Vec2 half = left_of(outward(portal.facing)) * portal.half_width;
      const float apart = length(nearest_on_segment({}, sill - half, sill + half));
      if (portal.beyond == came_from || apart > reach) continue;
      if (apart < body_radius) {  // Standing in it, the player sees all ways on both sides.
        look(portal.beyond, cell, view, doors_left - 1);
      } else if (dot(sill, outward(portal.facing)) > 0) {
        const Wedge doorway{sill - half, sill + half};
        if (const auto narrowed = view ? view->within(doorway) : doorway)
          look(portal.beyond, cell, narrowed, doors_left - 1);
      }
    }
  }
};

}  // namespace

Model room_model(const Level& level, int cell) { return Mason(level, cell).build(); }

std::vector<int> rooms_in_sight(const Level& level, Place from, float reach) {
  constexpr int most_doors = 12;
  Lookout lookout{level, from.at, reach};
  lookout.look(from.cell, none, std::nullopt, most_doors);
  return std::move(lookout.seen);
}

}  // namespace wieven::viewer
