// Reads the shapes of the bounds and breaks them into convex prisms.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/maths.hpp"
#include "core/tiles/bounds.hpp"

namespace wieven::tiling {

namespace {

constexpr double sagitta = 0.002;  ///< Metres between an arc and the chords that stand for it.
constexpr int most_chords = 256;   ///< In half a circle.
constexpr std::size_t most_corners = 256;
constexpr std::size_t most_prisms = 10'000;
constexpr Bounds anywhere{-limits::extent, limits::extent};

enum class Form : std::uint8_t { box, cylinder, capsule, polygon };
constexpr auto names_of(Form) { return words("box", "cylinder", "capsule", "polygon"); }

struct Shape {
  Form form = Form::box;
  bool keep_out = false;
  Triple min{};
  Triple max{};
  double angle = 0;
  Point from;
  Point to;
  double radius = 0;
  Points points;
  Point height;
};

const Table<Shape>& shape_parameters() {
  static const Table<Shape> table{
      parameter(&Shape::form, "shape", "box", "The shape, seen from above."),
      parameter(&Shape::keep_out, "keep_out", false, "Tiles stay out of this shape, not in it."),
  };
  return table;
}

const Table<Shape>& form_parameters(Form form) {
  static const auto height =
      parameter(&Shape::height, "height", Node::list({anywhere.min, anywhere.max}), anywhere, "m",
                "The z of its bottom and of its top.");
  static const auto radius =
      parameter(&Shape::radius, "radius", required, {0.01, limits::extent}, "m", "Its radius.");
  static const std::array<Table<Shape>, count_of<Form>> tables{{
      {parameter(&Shape::min, "min", required, anywhere, "m", "Its lowest south-west corner."),
       parameter(&Shape::max, "max", required, anywhere, "m", "Its highest north-east corner."),
       parameter(&Shape::angle, "angle", 0.0, {-360, 360}, "°",
                 "Turns it anticlockwise about its middle.")},
      {parameter(&Shape::from, "at", required, anywhere, "m", "Its middle."), radius, height},
      {parameter(&Shape::from, "from", required, anywhere, "m", "The middle of one round end."),
       parameter(&Shape::to, "to", required, anywhere, "m", "The middle of the other."), radius,
       height},
      {parameter(&Shape::points, "points", required, anywhere, "m", "Its corners, in order."),
       height},
  }};
  return tables[static_cast<int>(form)];
}

Points box_corners(const Shape& shape) {
  const Point half = Point{shape.max[0] - shape.min[0], shape.max[1] - shape.min[1]} * 0.5;
  const Point middle = Point{shape.min[0], shape.min[1]} + half;
  Points corners{-half, {half.x, -half.y}, half, {-half.x, half.y}};
  for (Point& corner : corners) corner = middle + rotated(corner, direction(radians(shape.angle)));
  return corners;
}

/// Corners on the rim, anticlockwise: half a circle round `to`, then half round `from`.
Points round_corners(const Capsule& capsule) {
  const int chords = std::clamp(
      static_cast<int>(pi * std::sqrt(capsule.radius / (8 * sagitta))) + 1, 8, most_chords);
  const Point right = -left_of(unit(capsule.to - capsule.from)) * capsule.radius;
  Points corners;
  for (const auto& [centre, first] : {std::pair(capsule.to, right), {capsule.from, -right}}) {
    for (int i = 0; i <= chords; ++i)
      corners.push_back(centre + rotated(first, direction(pi * i / chords)));
  }
  return corners;
}

Box box_round(const Points& points, double margin, const Outline& outline) {
  const auto [west, east] = std::ranges::minmax(points, {}, &Point::x);
  const auto [south, north] = std::ranges::minmax(points, {}, &Point::y);
  return {millimetres(Triple{west.x - margin, south.y - margin, outline.low}),
          millimetres(Triple{east.x + margin, north.y + margin, outline.high})};
}

/// `corners` are convex and anticlockwise.
std::vector<HalfPlane> sides_of(const Points& corners, double give) {
  constexpr double shortest = 1e-6;
  std::vector<HalfPlane> sides;
  Point a = corners.back();
  for (const Point b : corners) {
    const Point normal = -left_of(unit(b - a));
    if (distance(a, b) > shortest) sides.push_back({normal, dot(normal, a) + give});
    a = b;
  }
  return sides;
}

/// The chords lie inside an allowed shape and the tangents outside a forbidden one.
Prism round_prism(const Capsule& capsule, const Outline& outline) {
  Prism prism{box_round({capsule.from, capsule.to}, capsule.radius, outline),
              sides_of(outline.corners, 0), capsule};
  for (HalfPlane& side : prism.sides) {
    const double rim =
        std::max(dot(side.normal, capsule.from), dot(side.normal, capsule.to)) + capsule.radius;
    const bool straight = rim - side.offset < seam * seam;
    if (outline.keep_out) side.offset = rim;
    if (straight) side.offset += outline.keep_out ? -seam : seam;
  }
  return prism;
}

/// Slices a polygon that does not cross itself at the y of each corner.
std::vector<Points> trapezia(const Points& corners) {
  std::vector<double> levels;
  for (const Point corner : corners) levels.push_back(corner.y);
  std::ranges::sort(levels);
  std::vector<Points> slices;
  for (std::size_t i = 1; i < levels.size(); ++i) {
    const double low = levels[i - 1];
    const double high = levels[i];
    if (high - low < seam) continue;
    std::vector<std::pair<double, double>> crossings;  // An edge's x at `low` and at `high`.
    Point a = corners.back();
    for (const Point b : corners) {
      const auto x_at = [&](double y) { return a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y); };
      if (std::min(a.y, b.y) <= low && std::max(a.y, b.y) >= high)
        crossings.emplace_back(x_at(low), x_at(high));
      a = b;
    }
    std::ranges::stable_sort(crossings, {}, [](const auto& x) { return x.first + x.second; });
    for (std::size_t j = 1; j < crossings.size(); j += 2) {
      const auto [west, east] = std::pair(crossings[j - 1], crossings[j]);
      slices.push_back(
          {{west.first, low}, {east.first, low}, {east.second, high}, {west.second, high}});
    }
  }
  return slices;
}

bool crosses_itself(const Points& corners) {
  const auto parts = [](Point a, Point b, Point c, Point d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0;
  };
  const std::size_t count = corners.size();
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Point a = corners[i], b = corners[(i + 1) % count], c = corners[j], d = corners[j + 1];
      if (parts(a, b, c, d) && parts(c, d, a, b)) return true;
    }
  }
  return false;
}

double twice_the_area(const Points& corners) {
  double sum = 0;
  for (std::size_t i = 2; i < corners.size(); ++i)
    sum += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  return std::abs(sum);
}

std::optional<Shape> read_shape(const Reader& item) {
  Shape shape;
  const bool known = item.read(shape_parameters(), shape);
  // A misspelt shape is one problem; its other keys are read as what they look like.
  if (!known && !item.has("min")) {
    shape.form = item.has("points") ? Form::polygon
                 : item.has("at")   ? Form::cylinder
                                    : Form::capsule;
  }
  if (!item.read(form_parameters(shape.form), shape) || !known) return {};
  const std::size_t before = item.problem_count();
  if (shape.form == Form::cylinder) shape.to = shape.from;
  if (shape.form == Form::box) {
    shape.height = {shape.min[2], shape.max[2]};
    if (!std::ranges::equal(shape.min, shape.max, std::less{}))
      item.problem("max", "must be greater than min in x, y and z");
  } else if (shape.height.x >= shape.height.y) {
    item.problem("height", "must be [bottom, top], with the top higher");
  }
  if (shape.form == Form::polygon) {
    if (shape.points.size() < 3 || shape.points.size() > most_corners) {
      item.problem("points", fmt::format("must be from 3 to {} corners", most_corners));
    } else if (crosses_itself(shape.points)) {
      item.problem("points", "make an outline that crosses itself; list the corners in order");
    } else if (twice_the_area(shape.points) < seam) {
      item.problem("points", "enclose nothing");
    }
  }
  if (item.problem_count() != before) return {};
  return shape;
}

Outline add_shape(const Shape& shape, Confines& confines) {
  std::vector<Prism>& prisms = shape.keep_out ? confines.forbidden : confines.allowed;
  Outline outline{shape.points, shape.height.x, shape.height.y, shape.keep_out};
  if (shape.form == Form::cylinder || shape.form == Form::capsule) {
    const Capsule capsule{shape.from, shape.to, shape.radius};
    outline.corners = round_corners(capsule);
    prisms.push_back(round_prism(capsule, outline));
    return outline;
  }
  if (shape.form == Form::box) outline.corners = box_corners(shape);
  const bool whole = shape.form == Form::box || (confines.fit == BoundsFit::box && !shape.keep_out);
  for (const Points& part :
       whole ? std::vector<Points>{outline.corners} : trapezia(outline.corners)) {
    Prism prism{box_round(part, 0, outline), sides_of(part, shape.keep_out ? -seam : seam)};
    // Giving way would draw a sharp corner out into a spike, which the box cuts off.
    const Point low = plan_of(prism.box.min);
    const Point high = plan_of(prism.box.max);
    for (const HalfPlane& side : sides_of({low, {high.x, low.y}, high, {low.x, high.y}}, seam))
      prism.sides.push_back(side);
    prisms.push_back(std::move(prism));
  }
  return outline;
}

}  // namespace

Confines read_confines(const Reader& root, BoundsFit fit) {
  Confines confines{.fit = fit};
  const auto too_many = [&] {
    return confines.allowed.size() + confines.forbidden.size() > most_prisms;
  };
  for (const Reader& item : root.items("bounds")) {
    const auto shape = read_shape(item);
    if (shape && !too_many()) confines.outlines.push_back(add_shape(*shape, confines));
  }
  if (too_many()) root.problem("bounds", fmt::format("have over {} convex parts", most_prisms));
  return confines;
}

}  // namespace wieven::tiling
