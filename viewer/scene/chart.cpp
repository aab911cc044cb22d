#include "viewer/scene/chart.hpp"

#include "core/space/obstacles.hpp"
#include "sim/game/guide.hpp"
#include "viewer/art/props.hpp"

namespace wieven::viewer {

namespace {

// The paper is 200 units by 100.
constexpr vec2 paper_size{200, 100};
constexpr vec2 near_from{12, 6};
constexpr vec2 near_to{142, 94};
constexpr vec2 player_mark{77, 72};
constexpr vec2 overview_centre{166, 52};
constexpr vec2 overview_size{34, 64};
constexpr float outdoor_scale = 1.15F;  ///< Units to a metre.
constexpr float indoor_scale = 1.7F;
constexpr float near_radius = 95;  ///< Units from the player's mark to the furthest corner.
constexpr float storey = 2.5F;     ///< Metres of height that make another floor.

constexpr vec4 ink{0.17F, 0.11F, 0.07F, 1};
constexpr vec4 faint_ink{0.17F, 0.11F, 0.07F, 0.3F};
constexpr vec4 red_ink{0.72F, 0.07F, 0.05F, 1};
constexpr vec4 blue_ink{0.05F, 0.2F, 0.55F, 1};
constexpr vec4 green_ink{0.22F, 0.33F, 0.17F, 0.6F};
constexpr vec4 bare_paper{0.98F, 0.94F, 0.82F, 1};

void draw_arrow(Canvas& canvas, vec2 at, vec2 way, float size, vec4 colour) {
  const vec2 side{-way.y, way.x};
  const std::vector<vec2> corners{at + way * size, at + (side * 0.7F - way * 0.8F) * size,
                                  at - way * size * 0.35F, at - (side * 0.7F + way * 0.8F) * size,
                                  at + way * size};
  canvas.line(corners, size * 0.3F, bare_paper);
  canvas.fill(corners, colour);
}

void draw_cross(Canvas& canvas, vec2 at, float size) {
  for (const float slant : {-size, size})
    canvas.line({at - vec2(size, slant), at + vec2(size, slant)}, size * 0.6F, red_ink);
}

std::vector<vec2> rectangle(vec2 from, vec2 to) {
  return {from, {to.x, from.y}, to, {from.x, to.y}, from};
}

bool on_this_floor(const Game& game, int index) {
  const Cell& cell = game.level->cells[index];
  const float height = floor_height(*game.level, game.player.body.place);
  return index == game.player.cell() ||
         (cell.min.z < height + storey && cell.max.z > height + storey);
}

}  // namespace

Chart::Chart(const Level& level, int pixels_wide)
    : level_(level),
      overview_{},
      paper_(pixels_wide, pixels_wide / 2, pixels_wide / paper_size.x),
      sheet_(pixels_wide, pixels_wide / 2, pixels_wide / paper_size.x) {
  // The overview is turned so that the exit lies above the start.
  const Vec2 start = level.spots[level.start].place.at;
  overview_ = {start, unit(level.spots[level.exit].place.at - start), {}, 1};
  vec2 low{0};
  vec2 high{0};
  for (const Spot& spot : level.spots) {
    low = glm::min(low, overview_(spot.place.at));
    high = glm::max(high, overview_(spot.place.at));
  }
  const vec2 fit = overview_size / glm::max(high - low, 1.0F);
  overview_.scale = std::min(fit.x, fit.y);
  overview_.centre = overview_centre - (low + high) / 2.0F * overview_.scale;
  draw_paper();
}

void Chart::draw_paper() {
  paper_.shade([](vec2 at, vec4) {
    const vec2 inside = (0.5F - glm::abs(at - 0.5F)) * paper_size;
    const float fibre = noise(at * paper_size * 0.25F);
    const float edge = std::min(inside.x, inside.y) + 0.7F * fibre;
    const float age =
        0.5F * glm::smoothstep(9.0F, 0.0F, edge) + 0.2F * noise(at * vec2(7, 4)) + 0.04F * fibre;
    return vec4(glm::mix(vec3(0.87F, 0.79F, 0.6F), vec3(0.55F, 0.4F, 0.22F), age),
                edge > 0.7F ? 1 : 0);
  });
  paper_.line(rectangle(near_from, near_to), 0.5F, ink);
  for (const Strip& strip : level_.strips) {
    const Spot& to = level_.spots[strip.to];
    paper_.line({overview_(level_.spots[strip.from].place.at), overview_(to.place.at)},
                to.astray ? 0.4F : 0.8F, to.astray ? faint_ink : ink);
  }
  paper_.oval(overview_(level_.spots[level_.start].place.at), vec2(1.3F), ink);
  draw_cross(paper_, overview_(level_.spots[level_.exit].place.at), 1.8F);
  paper_.write("The whole way", {overview_centre.x, 11}, 4.6F, ink);
  paper_.write("× way out", {overview_centre.x, 91}, 4.6F, red_ink);
}

void Chart::draw_ground(const Game& game, const Projection& onto) {
  const float reach = near_radius / onto.scale;
  const LevelIndex& index = level_.index;
  constexpr float drawn_tree = 0.42F;  // Metres: only trunks thicker than this.
  for_obstacles_near(
      level_, game.player.cell(), onto.origin, onto.origin, reach, [&](int first, int last) {
        for (int i = first; i < last; ++i) {
          if (index.obstacle_radius[i] < drawn_tree) continue;
          const vec2 at = onto({index.obstacle_x[i], index.obstacle_y[i]});
          sheet_.fill({at + vec2(0, -2.4F), at + vec2(1.3F, 1.2F), at + vec2(-1.3F, 1.2F)},
                      green_ink);
        }
      });
  for (const auto& [border, colour] : {std::pair{1.2F, ink}, {0.0F, bare_paper}}) {
    for (const Strip& strip : level_.strips) {
      const Place from = level_.spots[strip.from].place;
      if (from.cell != game.player.cell() || distance(from.at, onto.origin) > reach) continue;
      sheet_.line({onto(from.at), onto(level_.spots[strip.to].place.at)},
                  2 * strip.radius * onto.scale + border, colour);
    }
  }
}

void Chart::draw_rooms(const Game& game, const Projection& onto) {
  std::vector<Portal> doors;
  for (int index = 0; index < std::ssize(level_.cells); ++index) {
    const Cell& cell = level_.cells[index];
    const vec2 here = lifted(onto.origin);
    const vec2 nearest = glm::clamp(here, vec2(lifted(cell.min)), vec2(lifted(cell.max)));
    if (!on_this_floor(game, index) || glm::distance(here, nearest) * onto.scale > near_radius)
      continue;
    std::vector<vec2> corners = rectangle(lifted(cell.min), lifted(cell.max));
    for (vec2& corner : corners) corner = onto({corner.x, corner.y});
    sheet_.fill(corners, bare_paper);
    sheet_.line(corners, 0.8F, ink);
    for (const Circle& pillar : cell.obstacles.of(level_.obstacles))
      sheet_.oval(onto(pillar.at), vec2(pillar.radius * onto.scale), ink);
    const auto own = cell.portals.of(level_.portals);
    doors.insert(doors.end(), own.begin(), own.end());
    if (std::ranges::any_of(own, [&](const Portal& door) { return door.sill.z != own[0].sill.z; }))
      sheet_.write("stairs", (corners[0] + corners[2]) / 2.0F - vec2(0, 3), 4, ink);
  }
  for (const Portal& door : doors) {
    const Vec2 half = left_of(outward(door.facing)) * door.half_width;
    const std::vector<vec2> gap{onto(door.sill.plan() - half), onto(door.sill.plan() + half)};
    if (door.open(game.journey.opened)) {
      sheet_.line(gap, 1.2F, bare_paper);
    } else {
      sheet_.line(gap, 3.2F, ink);
      sheet_.line(gap, 2.2F, {key_colour(level_.lock_keys[door.lock]), 1});
    }
  }
}

void Chart::draw_route(const Game& game, const Projection& onto) {
  std::array<int, 96> spots{};
  std::vector<vec2> route;
  const int count = route_ahead(game, game.journey.spot, spots);
  for (const int spot : std::span(spots).first(count)) {
    const Place place = level_.spots[spot].place;
    if (!on_this_floor(game, place.cell)) break;
    route.push_back(onto(place.at));
  }
  sheet_.line(route, 1.5F, red_ink);
  constexpr float arrow_spacing = 22;
  float gone = 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const vec2 stride = route[i] - route[i - 1];
    gone += glm::length(stride);
    if (gone < arrow_spacing) continue;
    draw_arrow(sheet_, route[i] - stride / 2.0F, glm::normalize(stride), 2.8F, red_ink);
    gone = 0;
  }
}

void Chart::draw_landmarks(const Game& game, const Projection& onto) {
  const auto drawn = [&](Place place) {
    return distance(place.at, onto.origin) * onto.scale < near_radius &&
           on_this_floor(game, place.cell);
  };
  for (const Barrow& barrow : level_.barrows) {
    if (!drawn(barrow.place)) continue;
    const vec2 at = onto(barrow.place.at);
    sheet_.line(
        {at + vec2(-1.1F, 1.5F), at + vec2(-1.1F, -1), at + vec2(1.1F, -1), at + vec2(1.1F, 1.5F)},
        0.8F, ink);
    sheet_.line({at + vec2(-2, -1.2F), at + vec2(2, -1.2F)}, 1.1F, ink);
  }
  for (int i = 0; i < std::ssize(level_.pickups); ++i) {
    const Pickup& pickup = level_.pickups[i];
    const Place place = level_.spots[pickup.spot].place;
    if (pickup.kind != PickupKind::key || game.journey.has_taken(i) || !drawn(place)) continue;
    sheet_.oval(onto(place.at), vec2(2.4F), ink);
    sheet_.oval(onto(place.at), vec2(1.8F), {key_colour(pickup.key), 1});
    sheet_.write("key", onto(place.at) - vec2(0, 5), 4.6F, ink);
  }
  if (const Place exit = level_.spots[level_.exit].place; drawn(exit)) {
    draw_cross(sheet_, onto(exit.at), 3);
    sheet_.write("way out", onto(exit.at) - vec2(0, 7), 5, red_ink);
  }
}

const Canvas& Chart::draw(const Game& game) {
  const Player& player = game.player;
  const bool indoors = level_.cells[player.cell()].walled;
  const Projection onto{player.at(), player.facing, player_mark,
                        indoors ? indoor_scale : outdoor_scale};
  sheet_.copy(paper_);
  sheet_.clip(near_from, near_to);
  if (indoors) {
    draw_rooms(game, onto);
  } else {
    draw_ground(game, onto);
  }
  draw_route(game, onto);
  draw_landmarks(game, onto);
  draw_arrow(sheet_, player_mark, {0, -1}, 4.2F, blue_ink);
  sheet_.write("you", player_mark + vec2(10, 2), 4.6F, blue_ink);
  const vec2 rose{near_from.x + 11, near_from.y + 11};
  sheet_.oval(rose, vec2(9), bare_paper * vec4(1, 1, 1, 0.6F));
  draw_arrow(sheet_, rose - onto.turn({0, 2}), onto.turn({0, 1}), 4, ink);
  sheet_.write("N", rose + onto.turn({0, 5.5F}), 4.4F, ink);
  sheet_.unclip();
  draw_arrow(sheet_, overview_(player.at()), overview_.turn(player.facing), 2.8F, blue_ink);
  return sheet_;
}

}  // namespace wieven::viewer
