#include "core/base/limits.hpp"
#include "core/base/maths.hpp"
#include "core/trail/cluster.hpp"
#include "core/trail/worlds.hpp"

namespace wieven {

const Table<WorldRules>& world_parameters() {
  using R = WorldRules;
  static const Table<R> table{
      parameter(&R::area_count, "area_count", 10, {2, limits::areas}, "areas",
                "Size of a generated world; each area adds some 70 m of trail."),
      parameter(&R::safe_share, "safe_share", 0.0, {0, 1}, "",
                "Chance that a generated area is safe."),
      parameter(&R::scare_share, "scare_share", 0.1, {0, 1}, "",
                "Chance that any other holds a scare."),
  };
  return table;
}

namespace {

/// Steers the chain along an Archimedean spiral, which keeps any length of it compact and apart
/// from itself.
class Spiral {
 public:
  explicit Spiral(Random& random) {
    first_radius_ = random.between(pitch * 0.6F, pitch * 1.6F);
    hand_ = random.coin() ? 1 : -1;
    last_outward_ = direction(random.between(0, 2 * pi));
    centre_ = -last_outward_ * first_radius_;
  }

  Point first_heading() const { return left_of(last_outward_) * hand_; }

  void advance_to(Point at) {
    swept_ = swept_at(at);
    last_outward_ = unit(at - centre_);
  }

  /// The cosine between `heading` and the way that leads back onto the spiral from `at`.
  double agreement(Point at, Point heading) const {
    const Point out = unit(at - centre_);
    const double astray = first_radius_ + pitch * swept_at(at) / (2 * pi) - distance(at, centre_);
    return dot(heading, unit(left_of(out) * (hand_ * look_ahead) + out * astray));
  }

 private:
  static constexpr float pitch = 340;        ///< Metres between one turn and the next.
  static constexpr double look_ahead = 130;  ///< Metres.

  double swept_at(Point at) const {
    const Point out = at - centre_;
    return swept_ + hand_ * angle_of({dot(last_outward_, out), cross(last_outward_, out)});
  }

  Point centre_;
  Point last_outward_;
  double first_radius_ = 0;
  double hand_ = 1;
  double swept_ = 0;
};

int add_waypoint(World& world, Point at, int area) {
  world.waypoints.push_back({"w" + std::to_string(world.size()), at, area});
  return world.size() - 1;
}

/// Adds a cluster after the world's exit, and moves the exit to the cluster's gate out.
void append(World& world, const Cluster& shape, Point origin, Point axis) {
  const auto placed = [&](Point p) { return origin + rotated(p, axis); };
  const int first_area = static_cast<int>(world.areas.size());
  const int shift = world.size() - Cluster::gate_in;
  for (const Area& area : shape.world.areas) {
    world.areas.push_back({"a" + std::to_string(world.areas.size()),
                           Capsule{placed(area.shape->from), placed(area.shape->to),
                                   area.shape->radius * length(axis)}});
  }
  for (int w = Cluster::gate_in; w < shape.world.size(); ++w) {
    const Waypoint& waypoint = shape.world.waypoints[w];
    add_waypoint(world, placed(waypoint.at),
                 waypoint.area == none ? none : first_area + waypoint.area);
  }
  world.links.push_back({world.exit, shift + Cluster::gate_in});
  for (const Link& link : shape.world.links) {
    if (link.from >= Cluster::gate_in) world.links.push_back({link.from + shift, link.to + shift});
  }
  world.exit = shift + shape.gate_out;
}

}  // namespace

std::shared_ptr<const World> generate_world(const WorldRules& rules, Seed seed) {
  constexpr float gate_gap = 16;        // Metres from one cluster to the next.
  constexpr float drift = radians(15);  // Still a straight step, which clears the turn rule.
  constexpr double near_enough = 0.93;  // Agreement with the spiral at which a shape is taken.
  constexpr int most_tries = 24;

  Random random(seed, Stream::world);
  Spiral spiral(random);
  auto world = std::make_shared<World>();
  Point heading = spiral.first_heading();
  world->start = add_waypoint(*world, -heading * gate_gap, none);
  world->exit = add_waypoint(*world, {}, none);
  world->links.push_back({world->start, world->exit});

  for (int left = rules.area_count; left > 0;) {
    const int areas = left == 3 || (left > 4 && random.coin()) ? 3 : 2;
    left -= areas;
    struct Candidate {
      const Cluster* shape;
      Point origin, axis;
      double agreement;
    } best{nullptr, {}, {}, -2};
    for (int tries = 0; tries < most_tries && best.agreement < near_enough; ++tries) {
      const Cluster& shape = cluster(areas, random.below(cluster_shapes));
      const Point way_in = rotated(heading, direction(random.between(-drift, drift)));
      const Point origin = world->waypoints[world->exit].at + way_in * gate_gap;
      const Point axis = way_in * random.between(1, 1.15F);
      const double agreement =
          spiral.agreement(origin + rotated(shape.world.waypoints[shape.gate_out].at, axis),
                           rotated(shape.heading_out, way_in));
      if (agreement > best.agreement) best = {&shape, origin, axis, agreement};
    }
    append(*world, *best.shape, best.origin, best.axis);
    heading = unit(rotated(best.shape->heading_out, best.axis));
    spiral.advance_to(world->waypoints[world->exit].at);
  }
  for (Area& area : world->areas) {
    area.mood.safe = random.chance(rules.safe_share);
    area.mood.scare = random.chance(rules.scare_share) && !area.mood.safe;
  }
  index_world(*world);
  return world;
}

}  // namespace wieven
