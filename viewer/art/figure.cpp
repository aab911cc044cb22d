#include "viewer/art/figure.hpp"

#include "viewer/art/textures.hpp"

namespace wieven::viewer {

namespace {

using glm::mix;
using glm::smoothstep;

constexpr vec3 head{0.03F, 0, 1.8F};
constexpr vec3 skull{0.105F, 0.092F, 0.135F};
constexpr float shoulder_height = 1.55F;
constexpr vec4 skin{1.05F, 1.05F, 1.05F, 1};
constexpr vec4 hair{0.17F, 0.2F, 0.24F, 1};
constexpr vec4 hollow{0, 0, 0, 1};

/// The point `share` of the way down an outline.
template <std::size_t count>
vec3 along(const std::array<vec3, count>& outline, float share) {
  const float place = share * (count - 1);
  const auto i = std::min(static_cast<std::size_t>(place), count - 2);
  return mix(outline[i], outline[i + 1], place - i);
}

class Dressmaker {
 public:
  Dressmaker(const Pose& pose, float time) : pose_(pose), time_(time) {}

  /// Inner layers first, since each hides what is drawn behind it later.
  Mesh make() {
    for (const float side : {-1.0F, 1.0F}) arm(side);
    for (Vertex& vertex : mesh_.vertices) vertex.uv = cloth_frame.at(0.5F, 0);
    face();
    gown();
    for (const float side : {-1.0F, 1.0F}) {
      tresses(side);
      sleeve(side);
    }
    veil();
    return std::move(mesh_);
  }

 private:
  /// How far loose cloth is blown, where `slack` is 0 at its seam and 1 at its hem.
  vec3 blown(float slack, float phase) const {
    const float ripple = std::sin(time_ * 2.1F - slack * 5 + phase) * 0.07F +
                         std::sin(time_ * 11 - slack * 9 + 2 * phase) * 0.06F * pose_.stream;
    return vec3(ripple - 0.75F * pose_.stream * slack,
                0.09F * std::sin(time_ * 1.4F - slack * 4 + phase * 0.3F),
                0.3F * pose_.stream * slack + ripple * 0.5F) *
           slack;
  }

  void gown() {
    // Half depth, half width and height, from the neck to the hem.
    constexpr std::array outline{vec3{0.036F, 0.036F, 1.72F}, vec3{0.042F, 0.045F, 1.61F},
                                 vec3{0.075F, 0.185F, 1.54F}, vec3{0.125F, 0.155F, 1.39F},
                                 vec3{0.08F, 0.105F, 1.2F},   vec3{0.13F, 0.18F, 1.02F},
                                 vec3{0.17F, 0.22F, 0.78F},   vec3{0.21F, 0.26F, 0.54F},
                                 vec3{0.27F, 0.32F, 0.28F},   vec3{0.35F, 0.4F, 0}};
    mesh_.sheet(30, outline.size() - 1, [&](float u, float v) {
      const vec3 size = along(outline, v);
      const vec3 round = compass(-u * full_turn);
      const float slack = smoothstep(1.25F, -0.1F, size.z);
      const float fold = std::sin(u * full_turn * 7 + std::sin(time_ + v * 4));
      const float spread = 1 + slack * (0.17F * fold + 0.6F * pose_.flare);
      return Vertex{round * size * spread + up * size.z + blown(slack, round.y * 2), up,
                    cloth_frame.at(u, 1 - size.z / outline[0].z),
                    vec4(vec3(0.9F + 0.2F * fold * std::sqrt(slack)), 0.92F - 0.45F * slack)};
    });
  }

  /// Close over the head, open at the face, and trailing to below the waist.
  void veil() {
    constexpr std::array outline{
        vec3{0.005F, 0.005F, 1.975F}, vec3{0.085F, 0.075F, 1.95F}, vec3{0.135F, 0.12F, 1.87F},
        vec3{0.14F, 0.135F, 1.75F},   vec3{0.15F, 0.175F, 1.62F},  vec3{0.17F, 0.26F, 1.5F},
        vec3{0.21F, 0.31F, 1.2F},     vec3{0.27F, 0.36F, 0.85F},   vec3{0.33F, 0.43F, 0.45F}};
    mesh_.sheet(20, outline.size() - 1, [&](float u, float v) {
      const vec3 size = along(outline, v);
      const float opening = 1.0F * smoothstep(0.1F, 0.3F, v) + 0.5F * smoothstep(0.45F, 0.8F, v);
      const vec3 round = compass(-mix(opening, full_turn - opening, u));
      const float slack = smoothstep(1.75F, 0.3F, size.z);
      const float fold = std::sin(u * full_turn * 5 + time_);
      const float spread = 1 + slack * (0.12F * fold + (1.5F * pose_.flare + 0.7F * pose_.stream));
      return Vertex{
          round * size * spread + vec3(head.x * (1 - v), 0, size.z) + blown(slack, u * 5) * 1.3F,
          up, cloth_frame.at(u, v * v), vec4(vec3(1 + 0.14F * fold * v), 0.95F - 0.6F * slack)};
    });
  }

  void face() {
    mesh_.sheet(12, 10, [&](float u, float v) {
      const float slope = (0.5F - v) * 3;
      const float jaw = smoothstep(0.5F, 1.0F, v);
      vec3 out = compass((0.5F - u) * 3.4F) * std::cos(slope) + up * std::sin(slope);
      out.y *= 1 - 0.25F * jaw;
      out.x += 0.35F * jaw;
      out.z -= 0.45F * jaw * pose_.scream;
      return Vertex{head + out * skull, up, face_frame.at(u, v), skin};
    });
    const std::size_t first = mesh_.vertices.size();
    mesh_.ball(head + vec3(0.1F, 0, -0.082F - 0.027F * pose_.scream),
               {0.016F, 0.02F + 0.003F * pose_.scream, 0.004F + 0.044F * pose_.scream}, hollow, 14);
    for (std::size_t i = first; i < mesh_.vertices.size(); ++i)
      mesh_.vertices[i].uv = cloth_frame.at(0.5F, 0);
  }

  void tresses(float side) {
    constexpr int strands = 7;
    for (int i = 0; i < strands; ++i)
      strand(side, 1.0F * i / strands, 1.05F + 0.3F * std::abs(std::sin(2.4F * i + side)));
  }

  /// `place` runs from the face outward; `end` is the height of its tip.
  void strand(float side, float place, float end) {
    mesh_.sheet(1, 7, [&](float u, float v) {
      const float parted = smoothstep(-0.1F, 0.25F, v);
      const float wide = 0.06F + place * (0.05F + 0.07F * v) + u * 0.017F * (1 - v * v);
      const vec3 hang{0.105F + 0.06F * v - 0.04F * place, side * wide * parted,
                      mix(1.915F, end, v * (0.5F + 0.5F * v))};
      return Vertex{hang +
                        vec3(0, side * (pose_.flare + pose_.stream) * 0.4F * place * v * v * v, 0) +
                        blown(v * v * 0.5F, side + place * 9) * vec3(0, 1, 1),
                    up, cloth_frame.at(place, v * 0.8F), hair};
    });
  }

  /// Shoulder, elbow and wrist.
  std::array<vec3, 3> joints(float side) const {
    const vec3 mirror{1, side, 1};
    const vec3 waver = up * (0.035F * std::sin(time_ * 1.7F + side) +
                             0.11F * pose_.stream * side * std::sin(time_ * 4));
    return {vec3(0, side * 0.165F, shoulder_height - 0.03F), pose_.elbow * mirror + waver * 0.5F,
            pose_.wrist * mirror + waver};
  }

  void arm(float side) {
    const auto [shoulder, elbow, wrist] = joints(side);
    const vec3 onward = glm::normalize(glm::normalize(wrist - elbow) - up * 0.7F * pose_.stream);
    const vec3 across = glm::normalize(glm::cross(onward, vec3(0.6F, 0.01F, -0.8F)));
    const vec3 knuckles = wrist + onward * 0.07F;
    mesh_.tube({{shoulder, 0.047F}, {elbow, 0.032F}, {wrist, 0.018F}, {knuckles, 0.03F}}, 6, skin);
    for (const float fan : {-1.3F, -0.55F, 0.0F, 0.5F, 1.0F}) {
      const vec3 reach = glm::normalize(onward + across * fan * side * 0.7F);
      const vec3 joint = knuckles + reach * 0.095F;
      const vec3 claw = glm::cross(onward, across) * (-0.045F + 0.02F * std::sin(time_ * 3 + fan));
      mesh_.tube({{knuckles - onward * 0.02F, 0.013F},
                  {joint, 0.008F},
                  {joint + reach * 0.08F + claw, 0.002F}},
                 4, skin);
    }
  }

  /// Hangs from the whole length of the arm.
  void sleeve(float side) {
    const std::array<vec3, 3> bones = joints(side);
    mesh_.sheet(6, 4, [&](float u, float v) {
      const float fold = std::sin(u * 14 + time_ * 2);
      return Vertex{along(bones, u * 0.93F) + up * (0.03F - v * (0.4F + 0.45F * u)) +
                        blown(v * 0.75F, u * 4 + side) + vec3(0.03F, 0.03F, 0) * fold * v,
                    up, cloth_frame.at(u * 0.6F, 0.3F + 0.7F * v),
                    vec4(vec3(0.92F + 0.12F * fold), 0.85F - 0.45F * v)};
    });
  }

  const Pose& pose_;
  float time_;
  Mesh mesh_;
};

/// Leans her from the hips, and cocks her head.
vec3 bent(vec3 at, const Pose& pose, float time) {
  const float above = std::max(0.0F, at.z - shoulder_height);
  return at +
         vec3(pose.lean * (std::min(at.z, shoulder_height + 0.1F) - 1.2F),
              pose.tilt * above + 0.035F * std::sin(time * 1.1F) * at.z,
              0.08F + 0.05F * std::sin(time * 1.6F) - pose.tilt * at.y * std::min(1.0F, above * 8));
}

}  // namespace

const Pose& pose_of(WiefState state) {
  constexpr vec3 pallor{0.74F, 0.86F, 0.95F};
  constexpr vec3 white{0.92F, 0.98F, 1.05F};
  constexpr vec4 cold{0.6F, 0.9F, 1, 1.3F};
  constexpr vec4 rage{1, 0.1F, 0.05F, 4};
  // Arms hanging.
  static const Pose adrift{0.05F,  0.1F, {0, 0.25F, 1.24F}, {0.08F, 0.33F, 0.96F}, 0, 0.15F, 0,
                           pallor, {}};
  // Upright and watching, head on one side, hands folded.
  static const Pose stalking{
      0, 0.35F, {0.04F, 0.25F, 1.23F}, {0.2F, 0.08F, 1.08F}, 0.1F, 0.1F, 0, pallor, cold};
  // Flying at the player with her arms reaching.
  static const Pose hunting{0.45F, 0,   {0.22F, 0.32F, 1.5F}, {0.5F, 0.3F, 1.58F}, 0.7F, 1, 0.1F,
                            white, rage};
  // Claws above her head, and flushed red.
  static const Pose striking{
      0.25F, 0, {0.03F, 0.4F, 1.62F}, {0.2F, 0.36F, 1.86F}, 1, 0.3F, 1, {1.15F, 0.3F, 0.24F}, rage};
  // Arched back and alight, shielding her face.
  static const Pose burning{-0.5F, -0.3F, {0.24F, 0.27F, 1.6F}, {0.24F, 0.07F, 1.86F}, 1,
                            0,     0.7F,  {1.35F, 0.7F, 0.22F}, {1, 0.9F, 0.5F, 3}};
  static const Pose retreating{
      -0.2F, 0, {0.15F, 0.25F, 1.28F}, {0.4F, 0.25F, 1.15F}, 0.3F, 0, 0.2F, pallor, cold};
  switch (state) {
    case WiefState::stalking: return stalking;
    case WiefState::hunting: return hunting;
    case WiefState::striking: return striking;
    case WiefState::burning:
    case WiefState::banished: return burning;
    case WiefState::recoiling:
    case WiefState::withdrawing: return retreating;
    default: return adrift;
  }
}

Pose between(const Pose& from, const Pose& to, float share) {
  const auto part = [&](auto member) { return mix(from.*member, to.*member, share); };
  return {part(&Pose::lean),  part(&Pose::tilt),   part(&Pose::elbow),
          part(&Pose::wrist), part(&Pose::scream), part(&Pose::stream),
          part(&Pose::flare), part(&Pose::colour), part(&Pose::eyes)};
}

void add_figure(Model& model, const Pose& pose, const mat4& placing, vec3 eye, float time,
                float opacity) {
  Mesh body = Dressmaker(pose, time).make();
  const auto placed = [&](vec3 at) { return vec3(placing * vec4(bent(at, pose, time), 1)); };
  const vec3 view = glm::normalize(eye - placed(head));
  for (Vertex& vertex : body.vertices) {
    // She shines most where she is seen edge on, as mist does.
    const float rim = 1 - std::abs(glm::dot(vec3(placing * vec4(vertex.normal, 0)), view));
    // Her mood's colour climbs from the hem, and her face stays deathly pale.
    const vec3 colour =
        mix(pose.colour, vec3(0.9F, 0.95F, 1), 0.85F * smoothstep(1.15F, 1.8F, vertex.at.z));
    const float lit =
        0.56F + 0.46F * rim + 0.2F * vertex.normal.z + 0.14F * smoothstep(1.5F, 1.7F, vertex.at.z);
    vertex.tint *= vec4(colour * lit, opacity);
    vertex.at = bent(vertex.at, pose, time);
  }
  model[Surface::ghost].append(body, placing);

  const vec3 across = glm::normalize(glm::cross(up, view));
  const auto shine = [&](vec3 at, float radius, vec4 tint) {
    model[Surface::glow].card(at, across * radius, up * radius, tint * vec4(1, 1, 1, opacity), {},
                              {1, 0, 0});
  };
  shine(placed(up * 1.25F) - view * 0.6F, 1.7F, {pose.colour, 0.3F});
  // Far off, her eyes stay large enough to tell her mood by.
  const float glint = 0.011F + 0.007F * glm::distance(eye, placed(head));
  for (const float side : {-0.039F, 0.039F})
    shine(placed(head + vec3(skull.x, side, 0.012F)) + view * 0.06F, glint, pose.eyes);
}

}  // namespace wieven::viewer
