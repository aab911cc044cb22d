#include "viewer/sound/soundscape.hpp"

namespace wieven::viewer {

namespace {

constexpr int wind_channel = wief_slots;  ///< Each Wief whispers on the channel of her slot.

// Gains.
constexpr float wind_outdoors = 0.22F;
constexpr float wind_indoors = 0.12F;
constexpr float step_gain = 0.16F;
constexpr float sprint_gain = 0.28F;
constexpr float heart_gain = 0.8F;
constexpr float howl_gain = 0.13F;

constexpr float indoor_wind_pitch = 0.55F;
constexpr float pitch_spread = 0.12F;  ///< Between steps, and between the voices of Wieven.
constexpr float calm_pulse = 1;        ///< Beats a second.
constexpr float racing_pulse = 2.6F;
constexpr float quiet_heart = 0.12F;  ///< The tension below which it is not heard.
constexpr float howl_interval = 50;   ///< Seconds.
constexpr float first_howl = 12;
constexpr float cry_carries = 2;  ///< Times as far as a whisper.

struct Cue {
  EventKind kind;
  Sound sound;
  float gain;
  bool hers;  ///< It comes from the Wief.
};

constexpr Cue cues[]{{EventKind::rising, Sound::moan, 0.5F, true},
                     {EventKind::hunt, Sound::shriek, 0.6F, true},
                     {EventKind::hit, Sound::burn, 0.6F, true},
                     {EventKind::banished, Sound::moan, 0.7F, true},
                     {EventKind::strike, Sound::blow, 0.9F, false},
                     {EventKind::shot, Sound::shot, 0.4F, false},
                     {EventKind::flashbang_wind_up, Sound::wind_up, 0.2F, false},
                     {EventKind::flashbang, Sound::burst, 0.9F, false},
                     {EventKind::map_raised, Sound::paper, 0.3F, false},
                     {EventKind::map_lowered, Sound::paper, 0.15F, false},
                     {EventKind::pickup, Sound::chime, 0.25F, false},
                     {EventKind::unlocked, Sound::gate, 0.6F, false}};

/// Loudness falls to nothing at `carries` metres, round any walls, as the rules' whisper does.
Playing heard_from(const Game& game, int slot, float gain, float carries) {
  const Wief& wief = game.wieven[slot];
  if (wief.decoy || wief.state == WiefState::absent || wief.apart >= carries) return {0};
  const Vec2 way = unit(wief.place.at - game.player.at());
  return {gain * (1 - wief.apart / carries),
          Vec2{dot(game.player.facing, way), cross(game.player.facing, way)},
          1 + pitch_spread * std::sin(2.0F * slot)};
}

bool indoors(const Game& game) { return game.level->cells[game.player.cell()].walled; }

}  // namespace

void Soundscape::react(const Game& game, const Event& event) {
  if (event.kind == EventKind::ended)
    return mixer_.play(game.outcome == Outcome::escaped ? Sound::chime : Sound::howl,
                       {step_gain * 2});
  const Cue* cue = std::ranges::find(cues, event.kind, &Cue::kind);
  if (cue == std::end(cues)) return;
  mixer_.play(cue->sound, cue->hers ? heard_from(game, event.subject, cue->gain,
                                                 cry_carries * game.rules->player.hearing)
                                    : Playing{cue->gain});
}

void Soundscape::keep_time(const Game& game, float passed) {
  walked_ += game.player.moved / tick_seconds * passed;
  if (walked_ >= step_length) {
    walked_ = std::fmod(walked_, step_length);
    mixer_.play(indoors(game) ? Sound::hard_step : Sound::soft_step,
                {game.player.sprinting ? sprint_gain : step_gain,
                 {},
                 1 + chance_.between(-pitch_spread, pitch_spread)});
  }
  const float tension = game.tension.value;
  pulse_ += glm::mix(calm_pulse, racing_pulse, tension) * passed;
  if (pulse_ >= 1) {
    pulse_ = glm::fract(pulse_);
    mixer_.play(Sound::heartbeat, {heart_gain * (tension - quiet_heart)});
  }
  const float before = since_howl_;
  since_howl_ = std::fmod(since_howl_ + passed, howl_interval);
  if (before < first_howl && since_howl_ >= first_howl) {
    const Vec2 from = plan_of(compass(chance_.between(0, full_turn)));
    mixer_.play(Sound::howl, {howl_gain, from, 1 - pitch_spread * chance_.share()});
  }
}

void Soundscape::follow(const Moment& moment, const Events& events, float passed, float volume) {
  const Game& game = moment.now;
  mixer_.set_volume(volume);
  mixer_.sustain(
      wind_channel, Sound::wind,
      indoors(game) ? Playing{wind_indoors, {}, indoor_wind_pitch} : Playing{wind_outdoors});
  for (int slot = 0; slot < wief_slots; ++slot) {
    const bool silent = passed == 0 || game.wieven[slot].state == WiefState::banished;
    mixer_.sustain(slot, Sound::whisper,
                   heard_from(game, slot, silent ? 0 : 1, game.rules->player.hearing));
  }
  for (const Event& event : events) react(game, event);
  keep_time(game, passed);
}

}  // namespace wieven::viewer
