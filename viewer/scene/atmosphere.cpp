#include "viewer/scene/atmosphere.hpp"

namespace wieven::viewer {

namespace {

struct Air {
  vec3 ambient;
  vec3 fog;
  float moon;
  float mist;
};

constexpr Air night_air{{0.022F, 0.034F, 0.056F}, {0.082F, 0.118F, 0.165F}, 0.12F, 0.7F};
constexpr Air vault_air{{0.02F, 0.025F, 0.036F}, {0.025F, 0.034F, 0.048F}, 0, 0.16F};

// Metres.
constexpr float least_view = 28;
constexpr float survey_view = 70;
constexpr vec3 torch_offset{0.1F, 0.3F, -0.3F};  ///< Ahead, right and up. Or no shadow would show.
constexpr float torch_aim = 7;                   ///< Where the beam meets the line of sight.

// Seconds.
constexpr float shot_time = 0.3F;
constexpr float burst_time = 1.6F;
constexpr float dazzle_time = 7;
constexpr float wound_time = 1.2F;

constexpr float view_beyond_sight = 1.5F;
constexpr float moon_height = radians(27);
constexpr float moon_aside = radians(18);  ///< From the way to the exit.
constexpr float torch_power = 2.6F;
constexpr float scatter = 0.055F;
constexpr float white_from = 0.96F;  ///< Shares of the burst that are left as the white lifts.
constexpr float white_until = 0.72F;
constexpr float glare = 9;  ///< How much a burst overexposes the view.
constexpr float vignette = 0.2F;
constexpr float dazzled_share = 0.25F;  ///< Of the night's light, seen just after a flashbang.
constexpr float survey_light = 5;
constexpr vec3 wound_colour{0.5F, 0.01F, 0.01F};

vec3 moon_direction(const Level& level) {
  const Vec2 way = level.spots[level.exit].place.at - level.spots[level.start].place.at;
  return Viewpoint{{}, heading_of(way) + moon_aside, moon_height}.ahead();
}

void light_torch(Shot& shot, const Moment& moment, const Viewpoint& player, float flashes) {
  const FlashlightRules& rules = moment.rules().flashlight;
  const vec3 at = player.at + player.ahead() * torch_offset.x + player.right() * torch_offset.y +
                  player.overhead() * torch_offset.z;
  const vec3 way = glm::normalize(player.at + player.ahead() * torch_aim - at);
  shot.torch = {at, heading_of(plan_of(way)), std::asin(way.z)};
  shot.torch_cone = static_cast<float>(radians(rules.cone));
  shot.torch_range = rules.range;
  const float surge = 4 * last_shot(moment).strength + 3 * winding(moment);
  const float power = (moment.now.player.lit ? 1 : 0) + surge * flashes;
  shot.torch_power = torch_power * power;
  shot.scatter = scatter * power;
  shot.hand_light = glm::mix(0.1F, 0.42F, std::min(power, 2.0F)) + 0.4F * moment.map();
}

}  // namespace

float white_out(const Moment& moment) {
  const float left = moment.echo(EventKind::flashbang, burst_time).strength;
  return glm::smoothstep(white_until, white_from, left);
}

float winding(const Moment& moment) {
  const Player& player = moment.now.player;
  return player.winding_up ? player.wind_up.progress(moment.now.tick) : 0;
}

Moment::Echo last_shot(const Moment& moment) { return moment.echo(EventKind::shot, shot_time); }

Shot light_moment(const Moment& moment, const Viewpoint& player, float flashes, bool surveying) {
  const Rules& rules = moment.rules();
  const Air& air = moment.level().cells[moment.now.player.cell()].walled ? vault_air : night_air;
  Shot shot{.eye = player, .time = moment.time()};
  light_torch(shot, moment, player, flashes);

  const float burst = moment.echo(EventKind::flashbang, burst_time).strength;
  const float dazzle = moment.echo(EventKind::flashbang, dazzle_time).strength;
  const float adapted = glm::mix(1.0F, dazzled_share, dazzle * (1 - burst));
  const float sight = std::max(rules.player.sight, rules.flashlight.range);
  shot.flash = flashes * (burst * burst * burst + 0.04F * winding(moment) * winding(moment));
  shot.brightness = 1 + glare * flashes * burst * burst * burst;
  shot.ambient = air.ambient * adapted * (surveying ? survey_light : 1);
  shot.moon = {moon_direction(moment.level()), air.moon * adapted};
  shot.fog = {air.fog * std::sqrt(adapted),
              std::max(surveying ? survey_view : least_view, sight * view_beyond_sight)};
  shot.mist = surveying ? 0 : air.mist;
  shot.floor = player.at.z - eye_height;

  const float wound =
      moment.echo(EventKind::strike, wound_time).strength * glm::mix(0.4F, 1.0F, flashes);
  const float frailty = 1 - moment.now.player.health / rules.player.health;
  const float hurt = std::max(wound, 0.3F * frailty * frailty);
  shot.edge = {wound_colour * hurt, vignette * (1 + moment.now.tension.value) + 0.4F * wound};
  return shot;
}

}  // namespace wieven::viewer
