// The foliage picture: eight plants, each in a square with its root at the bottom.
#include "viewer/art/textures.hpp"

namespace wieven::viewer {

namespace {

constexpr int columns = 4;
constexpr int rows = 2;
constexpr int pixels_a_plant = 256;
constexpr float skyward = -full_turn / 4;

class Botanist {
 public:
  explicit Botanist(Canvas& canvas) : canvas_(canvas) {}

  void draw(Plant plant) {
    const Frame frame = frame_of(plant);
    const vec2 size{columns, rows};
    root_ = frame.at(0.5F, 1) * size;
    canvas_.clip(frame.from * size, frame.to * size);
    switch (plant) {
      case Plant::fern: frond(0.24F, 20, 0.017F, 0.8F); break;
      case Plant::pine: frond(0.44F, 24, 0.02F, 0.35F); break;
      case Plant::grass: grass(); break;
      case Plant::twigs: bush(5, 0.3F, 0, 0); break;
      case Plant::bramble: bush(7, 0.27F, 2, 0.024F); break;
      case Plant::thicket: bush(11, 0.29F, 2, 0.017F); break;
      case Plant::oak: bush(5, 0.28F, 4, 0.025F); break;
      case Plant::birch: bush(4, 0.29F, 3, 0.015F); break;
    }
    canvas_.unclip();
  }

 private:
  static vec2 toward(float angle) { return compass(angle); }
  vec4 leaf_colour() {
    return {vec3(random_.between(0.75F, 1), 1, 0.8F) * random_.between(0.5F, 1), 1};
  }

  void frond(float width, int pairs, float thickness, float shortest) {
    canvas_.line({root_, root_ - vec2(0, 0.96F)}, 0.012F, leaf_colour());
    for (int i = 2; i < 2 * pairs; ++i) {
      const float share = 0.5F * i / pairs;
      const float angle = skyward + (i % 2 == 0 ? 1 : -1) * (1.35F - 0.5F * share);
      const float reach = width * std::sin(0.55F + 2.5F * share) * random_.between(shortest, 1.1F);
      const vec2 from = root_ - vec2(0, 0.95F * share);
      const vec4 colour = leaf_colour();
      constexpr int lobes = 9;
      for (int lobe = 0; lobe < lobes; ++lobe) {
        const float out = (lobe + 0.5F) / lobes;
        canvas_.oval(from + toward(angle) * reach * out,
                     {reach / lobes * 0.62F, thickness * (1.5F - 1.15F * out)}, colour, angle);
      }
    }
  }

  void grass() {
    for (int i = 0; i < 46; ++i) {
      const vec2 foot = root_ + vec2(random_.between(-0.25F, 0.25F), 0);
      const float lean = (foot.x - root_.x) * 0.5F + random_.between(-0.12F, 0.12F);
      const vec2 tip{lean, -random_.between(0.35F, 0.95F)};
      const vec2 knee = foot + tip * vec2(0.3F, 0.6F);
      const vec2 half{0.009F, 0};
      canvas_.fill({foot - half, knee - half, foot + tip, knee + half, foot + half}, leaf_colour());
    }
  }

  void bush(int stems, float reach, int leaves, float leaf_size) {
    for (int i = 0; i < stems; ++i) {
      const float aside = (i + 0.5F) / stems - 0.5F;
      twig(root_ + vec2(aside * 0.2F, 0), skyward + aside * 1.1F,
           reach * (1.15F - 0.9F * std::abs(aside)), 4, leaves, leaf_size);
    }
  }

  void twig(vec2 from, float angle, float reach, int forks, int leaves, float leaf_size) {
    const vec2 to = from + toward(angle) * reach;
    canvas_.line({from, to}, 0.004F + 0.0025F * forks, {0.5F, 0.38F, 0.32F, 1});
    for (int i = 0; i < leaves; ++i) {
      const float lie = random_.between(0, full_turn);
      const vec2 at = glm::mix(from, to, random_.share()) + toward(lie) * leaf_size * 1.4F;
      canvas_.oval(at, {leaf_size, leaf_size * 0.5F}, leaf_colour(), lie);
    }
    if (forks == 0) return;
    for (const float side : {-1.0F, 1.0F}) {
      const float turn = side * random_.between(0.1F, 0.6F);
      twig(to, angle + turn, reach * random_.between(0.5F, 0.74F), forks - 1, leaves, leaf_size);
    }
  }

  Canvas& canvas_;
  Random random_ = art_chance(2);
  vec2 root_{};
};

}  // namespace

Frame frame_of(Plant plant) {
  constexpr float margin = 0.01F;
  const int row = static_cast<int>(plant) / columns;
  const vec2 corner(static_cast<int>(plant) % columns, row);
  return {(corner + margin) / vec2(columns, rows), (corner + 1.0F - margin) / vec2(columns, rows)};
}

vec2 widths_of(Plant plant) {
  switch (plant) {
    case Plant::fern: return {0.62F, 0.3F};
    case Plant::pine: return {1, 0.55F};
    case Plant::grass: return {0.52F, 0.9F};
    default: return {0.6F, 1};
  }
}

Canvas paint_foliage() {
  Canvas canvas(columns * pixels_a_plant, rows * pixels_a_plant, pixels_a_plant);
  Botanist botanist(canvas);
  for (int plant = 0; plant < columns * rows; ++plant) botanist.draw(static_cast<Plant>(plant));
  return canvas;
}

}  // namespace wieven::viewer
