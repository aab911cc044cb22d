// The peer's forest tick, on Box2D 2.4: one player and four chasers among 2,000 trees, with five
// rays, at 30 Hz. bench.py builds it with the system's compiler, where the library is installed.
#include <box2d/box2d.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <random>

namespace {

struct NearestTree : b2RayCastCallback {
  float fraction = 1;
  float ReportFixture(b2Fixture* fixture, const b2Vec2&, const b2Vec2&, float found) override {
    return fixture->GetBody()->GetType() == b2_staticBody ? fraction = found : -1;
  }
};

b2Vec2 toward(b2Vec2 from, b2Vec2 to) {
  b2Vec2 way = to - from;
  way.Normalize();
  return way;
}

}  // namespace

int main() {
  std::mt19937 random(1);
  const auto between = [&](float low, float high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  b2World world({0, 0});
  b2BodyDef definition;
  b2Body* forest = world.CreateBody(&definition);
  b2CircleShape circle;
  for (int i = 0; i < 2000; ++i) {
    circle.m_p = {between(0, 200), between(0, 200)};
    circle.m_radius = between(0.3F, 0.7F);
    forest->CreateFixture(&circle, 0);
  }
  definition.type = b2_dynamicBody;
  definition.fixedRotation = true;
  circle.m_p = {0, 0};
  circle.m_radius = 0.4F;
  std::array<b2Body*, 5> bodies{};
  for (b2Body*& body : bodies) {
    definition.position = {between(90, 110), between(90, 110)};
    body = world.CreateBody(&definition);
    body->CreateFixture(&circle, 1);
  }

  constexpr int ticks = 100'000;
  constexpr float chasing_distance = 12;
  b2Vec2 goal{100, 100};
  double metres = 0;
  double clear = 0;
  const std::clock_t start = std::clock();
  for (int tick = 0; tick < ticks; ++tick) {
    if (tick % 300 == 0) goal = {between(20, 180), between(20, 180)};
    const b2Vec2 player = bodies[0]->GetPosition();
    bodies[0]->SetLinearVelocity(3.5F * toward(player, goal));
    const auto cast = [&](b2Vec2 to) {
      NearestTree ray;
      world.RayCast(&ray, player, to);
      metres += (to - player).Length();
      clear += ray.fraction;
    };
    cast(player + 17.5F * toward(player, goal));
    for (int i = 1; i < 5; ++i) {
      const b2Vec2 at = bodies[i]->GetPosition();
      const float angle = static_cast<float>(tick) / 200 + static_cast<float>(i) * b2_pi / 2;
      bodies[i]->SetLinearVelocity(
          5 * toward(at, player + chasing_distance * b2Vec2{std::cos(angle), std::sin(angle)}));
      cast(player + chasing_distance * toward(player, at));
    }
    world.Step(1.0F / 30, 6, 2);
  }
  const double time = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  std::printf("{\"ticks_per_second\": %.0f, \"ray_length\": %.1f, \"clear_share\": %.2f}\n",
              ticks / time, metres / ticks / 5, clear / ticks / 5);
}
