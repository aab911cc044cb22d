// Where tiles may lie: within the union of some upright shapes, and clear of the keep-out ones.
#pragma once

#include <optional>
#include <vector>

#include "core/parameters/reader.hpp"
#include "core/tiles/box.hpp"
#include "core/tiles/plan.hpp"

namespace wieven::tiling {

/// Metres that a straight side gives way, so that shapes written to the millimetre still touch.
inline constexpr double seam = 0.00075;

/// `box` is DunGen's rule: a tile lies wholly inside the bounding box of one shape.
enum class BoundsFit : std::uint8_t { whole_union, box };
constexpr auto names_of(BoundsFit) { return words("union", "box"); }

/// The points p with dot(normal, p) <= offset.
struct HalfPlane {
  Point normal;
  double offset = 0;

  double beyond(Point p) const { return dot(normal, p) - offset; }
};

/// A convex part of a shape.
struct Prism {
  Box box;
  std::vector<HalfPlane> sides;
  std::optional<Capsule> round;  ///< The true shape, where `sides` only come close to it.
};

struct Confines {
  std::vector<Prism> allowed;  ///< With none, tiles may lie anywhere.
  std::vector<Prism> forbidden;
  BoundsFit fit = BoundsFit::whole_union;
  std::vector<Outline> outlines;

  bool empty() const { return allowed.empty() && forbidden.empty(); }
};

/// Reads every `[[bounds]]`.
Confines read_confines(const Reader& root, BoundsFit fit);

/// The rule that a tile here would break, if any. Adds the work that it took to `steps`.
std::optional<Rejection> trespass(const Confines& confines, const Box& tile, std::int64_t& steps);

}  // namespace wieven::tiling
