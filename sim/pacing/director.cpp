#include "sim/game/stages.hpp"
#include "sim/pacing/rising.hpp"

namespace wieven {

const Table<DirectorRules>& director_parameters() {
  using R = DirectorRules;
  const auto point = [](double progress, double tension) {
    return Node::list({progress, tension});
  };
  static const Table<R> table{
      parameter(&R::kind, "kind", "intensity", "Who paces the level."),
      parameter(&R::interval, "interval", 5.0, {0.1, 600}, "s",
                "Time between risings, while there is room. Above four, wieven.max_active shortens "
                "it in proportion."),
      parameter(&R::grace, "grace", 6.0, {0, 600}, "s", "Calm at the start."),
      parameter(&R::nearest, "nearest", 10.0, {2, 40}, "m", "No Wief rises nearer than this."),
      parameter(&R::furthest, "furthest", 32.0, {5, 40}, "m", "Nor further than this."),
      parameter(&R::peak, "peak", 0.9, {0.05, 1}, "", "intensity: the level that ends a build-up."),
      parameter(&R::build_up, "build_up", 15.0, {0, 600}, "s", "intensity: the shortest build-up."),
      parameter(&R::sustain, "sustain", 4.0, {0, 120}, "s",
                "intensity: how long a peak is held, give or take a quarter."),
      parameter(&R::relax, "relax", 37.0, {0, 600}, "s",
                "intensity: the rest after it, give or take a quarter."),
      parameter(&R::relax_distance, "relax_distance", 150.0, {1, 5000}, "m",
                "intensity: progress that ends a rest early."),
      parameter(&R::intensity_decay, "intensity_decay", 30.0, {1, 600}, "s",
                "intensity: time to fall from 1 to 0 out of combat."),
      parameter(&R::menace_range, "menace_range", 14.0, {1, 60}, "m",
                "menace: an unseen Wief fills the gauge from this near."),
      parameter(&R::menace_fill, "menace_fill", 3.0, {0.1, 120}, "s",
                "menace: time to fill the gauge."),
      parameter(&R::menace_drain, "menace_drain", 20.0, {0.1, 600}, "s",
                "menace: time to drain it."),
      parameter(&R::menace_hold, "menace_hold", 14.0, {0, 600}, "s",
                "menace: time after it fills until the Wieven withdraw."),
      parameter(&R::menace_cooldown, "menace_cooldown", 25.0, {0, 600}, "s",
                "menace: how long they stay away."),
      parameter(&R::curve, "curve",
                Node::list({point(0, 0.1), point(0.3, 0.7), point(0.55, 0.2), point(1, 0.85)}),
                {0, 1}, "",
                "The tension aimed at, as [progress, tension] points. `curve` steers by it; every "
                "run is measured against it."),
      parameter(&R::curve_lead, "curve_lead", 10.0, {0, 200}, "m",
                "curve: how far ahead of the player the curve is read."),
  };
  return table;
}

float curve_at(const Points& curve, float progress) {
  const auto after = std::ranges::upper_bound(curve, double{progress}, {}, &Point::x);
  if (after == curve.begin()) return static_cast<float>(after->y);
  const Point before = after[-1];
  if (after == curve.end()) return static_cast<float>(before.y);
  return static_cast<float>(before.y +
                            (after->y - before.y) * (progress - before.x) / (after->x - before.x));
}

void note_banishing(Game& game, const Wief& wief) {
  Director& director = game.director;
  *std::ranges::min_element(director.returns) = game.tick + game.rules->wieven.return_time;
  constexpr float close_kill = 0.35F;
  if (game.rules->director.kind != DirectorKind::intensity) return;
  director.gauge = std::min(
      1.0F,
      director.gauge + close_kill * std::max(0.0F, 1 - wief.apart / game.rules->flashlight.range));
}

namespace {

/// Directors think three times a second; nothing they do is more urgent than that.
constexpr int beat = 10;
constexpr float beat_seconds = beat * tick_seconds;

void enter(Game& game, Phase phase, int duration, Events& events) {
  Director& director = game.director;
  if (phase != director.phase) tell(game, events, EventKind::phase, static_cast<int>(phase));
  director.phase = phase;
  director.phase_since = game.tick;
  director.phase_until = game.tick + duration;
  director.phase_progress = game.journey.progress;
}

int about(Game& game, Duration usual) {
  return static_cast<int>(static_cast<float>(usual.count) *
                          game.director.chance.between(0.75F, 1.25F));
}

bool has_room(const Game& game) {
  if (game.tick < game.director.quiet_until) return false;
  int waiting = 0;
  for (const int tick : game.director.returns) waiting += tick > game.tick ? 1 : 0;
  return count_present(game, false) + waiting < game.rules->wieven.max_active;
}

/// Saves up toward a rising, and spends that as soon as there is room and a barrow.
void raise_in_time(Game& game, float haste, Events& events) {
  Director& director = game.director;
  const auto interval = static_cast<float>(game.rules->director.interval.count);
  const float threat = game.journey.mood.threat;
  // Without this, a wave would be over before a larger host had all risen.
  constexpr float usual_host = 4;
  const float host = std::max(1.0F, static_cast<float>(game.rules->wieven.max_active) / usual_host);
  director.charge = std::min(interval, director.charge + beat * haste * threat * host);
  if (director.charge < interval || threat == 0 || !has_room(game)) return;
  if (const auto barrow = pick_barrow(game)) {
    summon(game, *barrow, false, events);
    director.charge = 0;
  }
}

void call_off(Game& game, bool attackers_too) {
  for (const int slot : game.slots()) {
    Wief& wief = game.wieven[slot];
    const bool fighting = wief.attacking() || wief.state == WiefState::burning;
    if (attackers_too || !fighting) withdraw(game, wief);
  }
}

bool in_combat(const Game& game) {
  bool found = false;
  for (const int slot : game.slots()) {
    const WiefState state = game.wieven[slot].state;
    found |= state >= WiefState::stalking && state <= WiefState::burning;
  }
  return found;
}

/// After Left 4 Dead (Booth, 2009): intensity rises with damage and nearby kills, and falls only
/// out of combat.
void direct_by_intensity(Game& game, Events& events) {
  Director& director = game.director;
  const DirectorRules& rules = game.rules->director;
  constexpr float combat_rise = 0.02F;  // A second; a chase that draws no blood also wears.
  const bool combat = in_combat(game);
  director.gauge = std::clamp(
      director.gauge + beat_seconds * (combat ? combat_rise : -1 / rules.intensity_decay), 0.0F,
      1.0F);
  const bool due = game.tick >= director.phase_until;
  switch (director.phase) {
    case Phase::build_up:
      raise_in_time(game, 1, events);
      if (director.gauge >= rules.peak && game.tick - director.phase_since >= rules.build_up) {
        enter(game, Phase::peak, about(game, rules.sustain), events);
      }
      break;
    case Phase::peak:
      raise_in_time(game, 1, events);
      if (due) enter(game, Phase::fade, 0, events);
      break;
    case Phase::fade:
      call_off(game, false);
      if (!combat) enter(game, Phase::relax, about(game, rules.relax), events);
      break;
    case Phase::relax:
      if (due || (game.journey.progress - director.phase_progress) * game.level->solution_length >=
                     rules.relax_distance) {
        enter(game, Phase::build_up, 0, events);
      }
      break;
  }
}

/// After Alien: Isolation: a gauge fills while a hunter is seen, or near and able to reach the
/// player. Once it has been full for long enough they all withdraw.
void direct_by_menace(Game& game, Events& events) {
  Director& director = game.director;
  const DirectorRules& rules = game.rules->director;
  float menace = 0;
  for (const int slot : game.slots()) {
    const Wief& wief = game.wieven[slot];
    if (wief.state >= WiefState::withdrawing) continue;
    menace = std::max(menace, wief.seen ? 1 : 1 - wief.apart / rules.menace_range);
  }
  director.gauge +=
      beat_seconds * (menace > 0 ? menace / rules.menace_fill : -1 / rules.menace_drain);
  director.gauge = std::clamp(director.gauge, 0.0F, 1.0F);
  const bool due = game.tick >= director.phase_until;
  if (director.phase == Phase::relax) {
    if (due) enter(game, Phase::build_up, 0, events);
    return;
  }
  raise_in_time(game, 1, events);
  if (director.phase == Phase::build_up && director.gauge == 1) {
    enter(game, Phase::peak, rules.menace_hold, events);
  } else if (director.phase == Phase::peak && due) {
    call_off(game, true);
    enter(game, Phase::relax, rules.menace_cooldown, events);
  }
}

/// How far off a stalker must keep to bring tension from `now` to `target` and hold it there.
float ring_for(const Rules& rules, float now, float target) {
  constexpr float settling = 2.5F;     // Seconds.
  constexpr float glimpsed = 0.15F;    // The share of the time that a stalker is in sight.
  constexpr float beyond_earshot = 3;  // Metres.
  const TensionRules& tension = rules.tension;
  const float drive = tension.rise * (target / tension.decay + (target - now) / settling);
  const auto drive_at = [&](float metres) {
    if (metres >= rules.player.hearing) return 0.0F;
    return tension.whisper * (1 - metres / rules.player.hearing) +
           glimpsed * tension.near / (tension.near + metres);
  };
  float ring = rules.player.hearing + beyond_earshot;
  while (ring > rules.wieven.reach + 1 && drive_at(ring) < drive) ring -= 0.5F;
  return ring;
}

/// Keeps a stalker on the player's heels, nearer or further as the designer's curve asks, and lets
/// the pack loose at a peak.
void direct_by_curve(Game& game, Events& events) {
  constexpr float tolerance = 0.08F;
  constexpr float haste = 5;
  constexpr float calm = 0.03F;  // A target this low is met by doing nothing.
  constexpr float fit_for_a_hunt = 0.6F;
  Director& director = game.director;
  const DirectorRules& rules = game.rules->director;
  const float target =
      curve_at(rules.curve, game.journey.progress + rules.curve_lead / game.level->solution_length);
  const float gap = target - game.tension.value;
  director.gauge = target;
  // The hunt is the climax. Begun on the way up, it draws a flashbang, and the calm after that.
  director.holding_back = target < fit_for_a_hunt || std::abs(gap) > tolerance;
  director.ring = ring_for(*game.rules, game.tension.value, target);
  enter(game,
        gap > tolerance                               ? Phase::build_up
        : gap < -tolerance || target < fit_for_a_hunt ? Phase::relax
                                                      : Phase::peak,
        0, events);
  if (target <= calm) return call_off(game, true);

  const int wanted = target < fit_for_a_hunt ? 1 : game.rules->wieven.max_active;
  int real = 0;
  int phantoms = 0;
  for (const int slot : game.slots()) {
    Wief& wief = game.wieven[slot];
    if (wief.state >= WiefState::withdrawing) continue;
    ++(wief.decoy ? phantoms : real);
    if (gap < -tolerance && (wief.decoy || real > wanted || wief.attacking())) {
      withdraw(game, wief);
    } else {
      tip_off(game, wief);
    }
  }
  if (real < wanted) raise_in_time(game, haste, events);
  const bool short_handed = gap > tolerance * static_cast<float>(1 + real + phantoms);
  if (game.tick < director.quiet_until || game.journey.mood.threat == 0) return;
  if (!short_handed || game.rules->wieven.max_active == 0 ||
      count_present(game, true) == limits::decoys)
    return;
  if (const auto place = pick_hiding_place(game, director.chance, rules.nearest))
    summon(game, *place, true, events);
}

}  // namespace

void direct(Game& game, Events& events) {
  const DirectorRules& rules = game.rules->director;
  if (game.journey.area != game.director.scare_checked) fire_scare(game, events);
  if (game.wound > 0 && rules.kind == DirectorKind::intensity) {
    constexpr float wound_weight = 1;
    game.director.gauge =
        std::min(1.0F, game.director.gauge + wound_weight * game.wound / game.rules->player.health);
  }
  if (game.tick % beat != 0 || game.tick < rules.grace || game.journey.mood.safe) return;
  switch (rules.kind) {
    case DirectorKind::timer: return raise_in_time(game, 1, events);
    case DirectorKind::intensity: return direct_by_intensity(game, events);
    case DirectorKind::menace: return direct_by_menace(game, events);
    case DirectorKind::curve: return direct_by_curve(game, events);
  }
}

}  // namespace wieven
