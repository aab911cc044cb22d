// A tile is within the union if nothing is left of it once every shape has been cut away. No union
// is ever formed, so there are no seams for rounding to open.
#include "core/tiles/bounds.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>

namespace wieven::tiling {

namespace {

using Piece = boost::container::small_vector<Point, 12>;
using Prisms = boost::container::small_vector<const Prism*, 8>;

constexpr int most_cuts = 20'000;  ///< For one tile. Past them it counts as out of bounds.
constexpr int tests_per_step = 32;

Piece footprint(const Box& box) {
  const Point low = plan_of(box.min);
  const Point high = plan_of(box.max);
  return {low, {high.x, low.y}, high, {low.x, high.y}};
}

/// The part of a convex piece strictly inside `side`; empty if there is none.
Piece clipped(const Piece& piece, const HalfPlane& side) {
  Piece kept;
  if (std::ranges::none_of(piece, [&](Point p) { return side.beyond(p) < 0; })) return kept;
  Point a = piece.back();
  for (const Point b : piece) {
    const double from = side.beyond(a);
    const double to = side.beyond(b);
    if ((from < 0) != (to < 0)) kept.push_back(a + (b - a) * (from / (from - to)));
    if (to < 0) kept.push_back(b);
    a = b;
  }
  return kept;
}

bool crosses(const Piece& piece, const HalfPlane& side) {
  return std::ranges::any_of(piece, [&](Point p) { return side.beyond(p) > 0; });
}

bool holds(const Prism& prism, Point p) {
  if (const auto& round = prism.round) {
    if (round->holds(p)) return true;
    if (!Capsule{round->from, round->to, round->radius + 2 * seam}.holds(p)) return false;
  }
  return std::ranges::all_of(prism.sides, [&](const HalfPlane& s) { return s.beyond(p) <= 0; });
}

bool meets(const Prism& prism, Piece piece) {
  for (const HalfPlane& side : prism.sides) {
    if (crosses(piece, side)) piece = clipped(piece, side);
    if (piece.empty()) return false;
  }
  return true;
}

bool covered(const Piece& tile, const Prisms& prisms, std::int64_t& steps) {
  const auto held = [&](Point p) {
    return std::ranges::any_of(prisms, [&](const Prism* prism) { return holds(*prism, p); });
  };
  if (!std::ranges::all_of(tile, held)) return false;
  if (prisms.size() == 1) return true;

  // Each piece comes with the first prism that has not been cut from it.
  boost::container::small_vector<std::pair<Piece, std::size_t>, 8> left{{tile, 0}};
  for (int cuts = 0; !left.empty(); ++cuts, ++steps) {
    auto [piece, next] = std::move(left.back());
    left.pop_back();
    const auto holds_all = [&whole = piece](const Prism* prism) {
      return std::ranges::all_of(whole, [&](Point p) { return holds(*prism, p); });
    };
    if (std::any_of(prisms.begin() + next, prisms.end(), holds_all)) continue;
    while (next < prisms.size() && !meets(*prisms[next], piece)) ++next;
    if (next == prisms.size() || cuts > most_cuts) return false;
    for (const HalfPlane& side : prisms[next]->sides) {
      if (!crosses(piece, side)) continue;
      left.emplace_back(clipped(piece, {-side.normal, -side.offset}), next + 1);
      piece = clipped(piece, side);
    }
    steps += static_cast<std::int64_t>(prisms.size() + prisms[next]->sides.size()) / tests_per_step;
  }
  return true;
}

bool intrudes(const Prism& prism, const Box& tile) {
  const Piece whole = footprint(tile);
  if (!prism.round || prism.round->from != prism.round->to) return meets(prism, whole);
  const Point middle = prism.round->from;
  const Point nearest{std::clamp(middle.x, whole[0].x, whole[2].x),
                      std::clamp(middle.y, whole[0].y, whole[2].y)};
  return distance(nearest, middle) < prism.round->radius - seam;
}

bool within_union(const std::vector<Prism>& allowed, const Box& tile, std::int64_t& steps) {
  const Piece whole = footprint(tile);
  // Storey by storey: the shapes that stand at height z must cover the tile until one of them ends.
  for (int z = tile.min.z; z < tile.max.z;) {
    const Box slice{{tile.min.x, tile.min.y, z}, {tile.max.x, tile.max.y, z + 1}};
    Prisms standing;
    z = tile.max.z;
    for (const Prism& prism : allowed) {
      if (!overlap(prism.box, slice)) continue;
      standing.push_back(&prism);
      z = std::min(z, prism.box.max.z);
    }
    steps += static_cast<std::int64_t>(allowed.size()) / tests_per_step;
    if (!covered(whole, standing, steps)) return false;
  }
  return true;
}

}  // namespace

std::optional<Rejection> trespass(const Confines& confines, const Box& tile, std::int64_t& steps) {
  steps += static_cast<std::int64_t>(confines.allowed.size() + confines.forbidden.size()) /
           tests_per_step;
  if (!confines.allowed.empty()) {
    const auto boxes_it = [&](const Prism& prism) { return holds(prism.box, tile); };
    const bool inside = confines.fit == BoundsFit::box
                            ? std::ranges::any_of(confines.allowed, boxes_it)
                            : within_union(confines.allowed, tile, steps);
    if (!inside) return Rejection::bounds;
  }
  for (const Prism& prism : confines.forbidden) {
    if (overlap(prism.box, tile) && intrudes(prism, tile)) return Rejection::keep_out;
  }
  return {};
}

}  // namespace wieven::tiling
