// What a Wief does in each of her states.
#include "sim/game/stages.hpp"

namespace wieven {

const Table<WievenRules>& wieven_parameters() {
  using R = WievenRules;
  static const Table<R> table{
      parameter(&R::max_active, "max_active", 4, {0, limits::wieven}, "Wieven",
                "How many can be abroad at once."),
      parameter(&R::speed, "speed", 5.0, {0.5, 15}, "m/s",
                "Hunting speed; other states are multiples of it."),
      parameter(&R::health, "health", 3.0, {0.1, 100'000}, "points", "Banished when it is gone."),
      parameter(&R::damage, "damage", 3.0, {0, 1000}, "points",
                "What a strike takes from the player."),
      parameter(&R::reach, "reach", 1.6, {0.5, 5}, "m", "How near she must be to begin a strike."),
      parameter(&R::strike_time, "strike_time", 0.5, {0.05, 5}, "s",
                "The wind-up of a strike; a hit breaks it off."),
      parameter(&R::sight, "sight", 16.0, {0, 80}, "m", "How far she sees an unlit player."),
      parameter(&R::light_sense, "light_sense", 28.0, {0, 80}, "m", "How far she sees a lit one."),
      parameter(&R::step_sense, "step_sense", 6.0, {0, 80}, "m", "How far she hears walking."),
      parameter(&R::noise_sense, "noise_sense", 24.0, {0, 80}, "m",
                "How far she hears a sprint, a shot or a flashbang."),
      parameter(&R::memory, "memory", 5.0, {0, 120}, "s",
                "How long she keeps after a player she no longer senses."),
      parameter(&R::stalk_distance, "stalk_distance", 11.0, {3, 40}, "m",
                "How far off she stalks."),
      parameter(&R::stalk_time, "stalk_time", 5.0, {0, 120}, "s",
                "How long she usually stalks; a raised map or a dead light hurries her."),
      parameter(&R::pack_chance, "pack_chance", 0.6, {0, 1}, "",
                "Chance that a stalker joins another's hunt."),
      parameter(&R::light_drag, "light_drag", 0.2, {0, 0.9}, "",
                "Share of her hunting speed that she loses in the beam."),
      parameter(&R::decoy_chance, "decoy_chance", 0.3, {0, 1}, "",
                "Chance that she casts a decoy as she starts to stalk."),
      parameter(&R::patience, "patience", 12.0, {1, 600}, "s",
                "How long she drifts before she sinks away."),
      parameter(&R::return_time, "return_time", 15.0, {0, 600}, "s",
                "How long before a banished Wief can rise again."),
  };
  return table;
}

namespace {

using enum WiefState;

// Multiples of the hunting speed.
constexpr float drift_pace = 0.5F;
constexpr float stalk_pace = 1;
constexpr float recoil_pace = 0.8F;
constexpr float burn_pace = 0.5F;

constexpr int rise_time = ticks(1.2);
constexpr int recoil_time = ticks(1.5);
constexpr int burn_time = ticks(0.6);
constexpr int fade_time = ticks(0.8);
constexpr int withdraw_time = ticks(3);
constexpr float leash = 50;  ///< Metres from the player at which she is left behind.

void become(const Game& game, Wief& wief, WiefState state, int duration) {
  wief.state = state;
  wief.since = game.tick;
  wief.until = game.tick + duration;
}

void vanish(Game& game, Wief& wief) {
  wief.state = absent;
  wief.seen = false;
  game.present &= ~(1U << slot_of(game, wief));
}

/// Through trees, but round walls. `toward` is a unit vector.
void glide(const Game& game, Wief& wief, Vec2 toward, float pace) {
  wief.moved = game.rules->wieven.speed * tick_seconds * pace;
  const Vec2 before = wief.place.at;
  wief.place.at += toward * wief.moved;
  const Cell& cell = game.level->cells[wief.place.cell];
  if (!cell.walled || wall_clearance(cell, wief.place.at) >= body_radius) return;
  keep_off_walls(*game.level, game.journey.opened, wief.place, body_radius);
  wief.moved = distance(before, wief.place.at);
}

/// Faces her goal, or the next doorway on the way to it, and gives the metres to that.
float turn_to_goal(const Game& game, Wief& wief) {
  if (wief.senses_player && wief.to_player.from == wief.to_player.to) {
    wief.heading = -wief.bearing;
    return wief.apart;
  }
  Vec2 aim = wief.goal.at;
  if (wief.goal.cell != wief.place.cell) {
    // Her goal is usually in the player's cell, to which `perceive` has found the way.
    const KnownPassage& known = wief.to_player;
    const Passage& passage =
        known.from == wief.place.cell && known.to == wief.goal.cell
            ? known.passage
            : passage_between(game, wief.place.cell, wief.goal.cell, wief.to_goal);
    if (passage.first == none) return 0;
    const Portal& portal = game.level->portals[passage.first];
    aim = portal.sill.plan() + outward(portal.facing) * body_radius;
  }
  const float metres = distance(aim, wief.place.at);
  if (metres > 0) wief.heading = (aim - wief.place.at) * (1 / metres);
  return wief.goal.cell == wief.place.cell ? metres : metres + leash;
}

void begin_stalk(Game& game, Wief& wief, float share_of_time) {
  const float share = share_of_time * game.wieven_chance.between(0.5F, 1.5F);
  become(game, wief, stalking,
         static_cast<int>(share * static_cast<float>(game.rules->wieven.stalk_time.count)));
  wief.circling = game.wieven_chance.coin() ? 1 : -1;
}

/// It parts from her and circles the other way.
void cast_decoy(Game& game, const Wief& wief, Events& events) {
  if (!game.wieven_chance.chance(game.rules->wieven.decoy_chance) || wief.seen) return;
  if (count_present(game, true) == limits::decoys || in_view(game, wief.place)) return;
  Wief& decoy = summon(game, wief.place, true, events);
  begin_stalk(game, decoy, 1);
  decoy.circling = -wief.circling;
}

bool has_lost_player(const Game& game, const Wief& wief) {
  return game.tick - wief.sensed_at > game.rules->wieven.memory;
}

void drift(Game& game, Wief& wief, Events& events) {
  if (wief.senses_player) {
    begin_stalk(game, wief, 1);
    if (!wief.decoy) cast_decoy(game, wief, events);
    return;
  }
  if (game.tick >= wief.until || wief.apart > leash) return withdraw(game, wief);
  constexpr float near_enough = 3;  // Metres.
  constexpr float mist_pull = 0.4F;
  wief.heading = turn_to_goal(game, wief) > near_enough ? unit(wief.heading + game.mist * mist_pull)
                                                        : game.mist;
  glide(game, wief, wief.heading, drift_pace);
}

void stalk(Game& game, Wief& wief, Events& events) {
  const Player& player = game.player;
  if (has_lost_player(game, wief)) return become(game, wief, drifting, game.rules->wieven.patience);
  constexpr int hurry = 2;  // Extra ticks for each that passes.
  if (player.map > 0 || !player.darkness.over(game.tick)) wief.until -= hurry;
  if (game.tick >= wief.until && !game.director.holding_back) return begin_hunt(game, wief, events);

  const float to_goal = turn_to_goal(game, wief);
  // For each metre too far or too near. On the director's lead she keeps her distance closely.
  const float easing = game.director.ring > 0 ? 1.5F : 0.4F;
  const float ring =
      game.director.ring > 0 ? game.director.ring : game.rules->wieven.stalk_distance;
  const float inward = std::clamp((std::min(to_goal, wief.apart) - ring) * easing, -1.0F, 1.0F);
  // She shies out of the beam, and otherwise circles at leisure.
  constexpr float leisure = 0.35F;
  if (wief.in_beam) wief.circling = cross(player.facing, wief.bearing) > 0 ? -1 : 1;
  const float sideways = (1 - std::abs(inward)) * wief.circling * (wief.in_beam ? 1 : leisure);
  glide(game, wief, rotated(Vec2{inward, sideways}, wief.heading), stalk_pace);
}

void close_in(Game& game, Wief& wief) {
  const WievenRules& rules = game.rules->wieven;
  if (turn_to_goal(game, wief) > rules.reach / 2)
    glide(game, wief, wief.heading, wief.in_beam ? 1 - rules.light_drag : 1);
}

void dispel(Game& game, Wief& wief, Events& events) {
  tell(game, events, EventKind::dispelled, wief);
  become(game, wief, banished, fade_time);
  wief.seen = false;
}

void hunt(Game& game, Wief& wief, Events& events) {
  const WievenRules& rules = game.rules->wieven;
  if (has_lost_player(game, wief)) return become(game, wief, drifting, rules.patience);
  if (wief.decoy && wief.apart <= 2 * rules.reach) return dispel(game, wief, events);
  if (wief.apart <= rules.reach) become(game, wief, striking, rules.strike_time);
  close_in(game, wief);
}

void strike(Game& game, Wief& wief, Events& events) {
  const WievenRules& rules = game.rules->wieven;
  if (game.tick < wief.until) return close_in(game, wief);
  if (wief.apart <= rules.reach) {
    const float damage = std::min(rules.damage, game.player.health);
    game.player.health -= damage;
    game.wound += damage;
    tell(game, events, EventKind::strike, wief, damage);
  } else {
    tell(game, events, EventKind::near_miss, wief);
  }
  become(game, wief, recoiling, recoil_time);
}

void back_off(Game& game, Wief& wief, float pace) {
  turn_to_goal(game, wief);
  glide(game, wief, -wief.heading, pace);
}

void act(Game& game, Wief& wief, Events& events) {
  const bool done = game.tick >= wief.until;
  constexpr float renewed_stalk = 0.4F;  // Of the usual time.
  switch (wief.state) {
    case absent: break;
    case rising:
      if (done) become(game, wief, drifting, game.rules->wieven.patience);
      break;
    case drifting: return drift(game, wief, events);
    case stalking: return stalk(game, wief, events);
    case hunting: return hunt(game, wief, events);
    case striking: return strike(game, wief, events);
    case recoiling:
      return done ? begin_stalk(game, wief, renewed_stalk) : back_off(game, wief, recoil_pace);
    case burning:
      if (!done) return back_off(game, wief, burn_pace);
      return game.director.holding_back ? begin_stalk(game, wief, renewed_stalk)
                                        : become(game, wief, hunting, 0);
    case withdrawing: return done ? vanish(game, wief) : back_off(game, wief, recoil_pace);
    case banished:
      if (done) vanish(game, wief);
      break;
  }
}

}  // namespace

int count_present(const Game& game, bool decoys) {
  int count = 0;
  for (const int slot : game.slots()) count += game.wieven[slot].decoy == decoys ? 1 : 0;
  return count;
}

Wief& summon(Game& game, Place place, bool decoy, Events& events) {
  const int slot = std::countr_one(game.present);
  game.present |= 1U << slot;
  Wief& wief = game.wieven[slot] = {};
  wief.decoy = decoy;
  wief.place = place;
  wief.health = game.rules->wieven.health;
  wief.goal = game.player.body.place;
  wief.sensed_at = game.tick;
  wief.apart = walking_distance(game, place, wief.to_player);
  turn_to_goal(game, wief);
  become(game, wief, rising, rise_time);
  tell(game, events, decoy ? EventKind::decoy : EventKind::rising, wief);
  return wief;
}

void begin_hunt(Game& game, Wief& wief, Events& events) {
  become(game, wief, hunting, 0);
  tell(game, events, EventKind::hunt, wief);
  if (wief.decoy) return;
  for (const int slot : game.slots()) {
    Wief& other = game.wieven[slot];
    if (other.state != stalking || !game.wieven_chance.chance(game.rules->wieven.pack_chance))
      continue;
    become(game, other, hunting, 0);
    tell(game, events, EventKind::hunt, other);
  }
}

void tip_off(Game& game, Wief& wief) {
  wief.goal = game.player.body.place;
  wief.sensed_at = game.tick;
  if (wief.state == drifting) begin_stalk(game, wief, 1);
}

void withdraw(Game& game, Wief& wief) {
  if (wief.state != banished && wief.state != withdrawing)
    become(game, wief, withdrawing, withdraw_time);
}

void burn(Game& game, Wief& wief, float damage, Events& events) {
  if (wief.decoy) return dispel(game, wief, events);
  if (wief.state == striking) tell(game, events, EventKind::near_miss, wief);
  wief.health -= damage;
  tip_off(game, wief);
  if (wief.health > 0) {
    if (wief.state != withdrawing) become(game, wief, burning, burn_time);
    return;
  }
  tell(game, events, EventKind::banished, wief);
  become(game, wief, banished, fade_time);
  wief.seen = false;
  note_banishing(game, wief);
}

void move_wieven(Game& game, Events& events) {
  for (const int slot : game.slots()) {
    Wief& wief = game.wieven[slot];
    wief.moved = 0;
    if (wief.senses_player) {
      wief.goal = game.player.body.place;
      wief.sensed_at = game.tick;
    }
    if (game.journey.mood.safe) withdraw(game, wief);
    act(game, wief, events);
  }
}

}  // namespace wieven
