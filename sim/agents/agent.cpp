#include "sim/agents/agent.hpp"

namespace wieven {

Agent::Agent(const Habits& habits, Seed seed, const Observation& first)
    : habits_(&habits),
      chance_(seed, Stream::agent),
      fastest_turn_(static_cast<float>(radians(habits.turn_rate)) * tick_seconds) {
  way_.start(first);
}

Agent::Threat Agent::scan(const Observation& seen) const {
  // In metres: how much further off a threat may be and still come first.
  constexpr float attacker_first = 12;
  constexpr float same_target_first = 2;
  constexpr float seen_first = 2;
  Threat worst;
  float worst_rank = 0;
  int crowd = 0;
  const auto weigh = [&](const Danger& danger, int figure, float head_start) {
    ++crowd;
    const float rank = danger.distance - head_start - (danger.attacking ? attacker_first : 0);
    if (worst.danger.present && rank >= worst_rank) return;
    worst = {danger, figure};
    worst_rank = rank;
  };
  seen.for_each_figure([&](const Figure& figure) {
    if (figure.pose == WiefState::withdrawing || (figure.silent && habits_->knows_decoys)) return;
    const bool attacking = figure.pose == WiefState::hunting ||
                           figure.pose == WiefState::striking || figure.pose == WiefState::burning;
    weigh({true, attacking, figure.distance, figure.bearing}, figure.id,
          seen_first + (figure.id == aiming_at_ ? same_target_first : 0));
  });
  if (const Whisper whisper = seen.whisper(); whisper.loudness > 1 - habits_->attention) {
    weigh({true, whisper.rushing, (1 - whisper.loudness) * seen.legs().hearing, whisper.bearing},
          none, 0);
  }
  worst.crowd = crowd;
  return worst;
}

void Agent::notice(const Observation& seen) {
  constexpr int afterimage = ticks(0.7);  // It keeps facing what has slipped behind a tree.
  constexpr int on_edge = ticks(4);
  const Threat now = seen.senses_anything() ? scan(seen) : Threat{};
  if (now.danger.present) {
    perceived_at_ = seen.tick();
    if (++alert_ticks_ <= habits_->reaction) return;
    threat_ = now;
    if (now.danger.attacking) on_edge_until_ = seen.tick() + on_edge;
  } else if (alert_ticks_ > 0) {
    threat_.figure = none;
    if (seen.tick() - perceived_at_ < afterimage) return;
    threat_ = {};
    alert_ticks_ = 0;
    aiming_at_ = none;
  }
}

bool Agent::wants_flashbang(const Observation& seen) const {
  const bool desperate = seen.self().health < habits_->flashbang_health * seen.legs().health;
  return threat_.danger.attacking && threat_.danger.distance < habits_->flashbang_range &&
         (threat_.crowd >= habits_->flashbang_crowd || desperate || !seen.flashlight().enabled);
}

bool Agent::wants_fight(const Observation& seen) const {
  const Danger& danger = threat_.danger;
  if (!seen.flashlight().enabled || !seen.self().darkness.over(seen.tick())) return false;
  if (danger.distance > std::min(habits_->fight_range, seen.flashlight().range)) return false;
  return danger.attacking || (habits_->shoots_stalkers && threat_.figure != none);
}

/// Sets where to look, and says whether to fire.
bool Agent::take_aim(const Observation& seen, Vec2& look) {
  look = threat_.danger.bearing;
  if (threat_.figure == none) return false;
  const auto draw_slip = [&] {
    aim_slip_ = chance_.bell() * static_cast<float>(radians(habits_->aim_error));
  };
  if (threat_.figure != aiming_at_) {
    aiming_at_ = threat_.figure;
    aim_ready_at_ = seen.tick() + habits_->reaction;
    draw_slip();
  }
  look += left_of(look) * aim_slip_;
  constexpr float steady = 0.04F;  // Radians.
  const Player& self = seen.self();
  const bool fire = seen.tick() >= aim_ready_at_ && self.shot_cooldown.over(seen.tick() + 1) &&
                    self.map == 0 &&
                    std::abs(cross(self.facing, look)) < steady * dot(self.facing, look);
  if (fire) draw_slip();
  return fire;
}

std::int16_t Agent::turn_toward(Vec2 facing, Vec2 look) const {
  constexpr float close_enough = 0.01F;  // Radians.
  const float aside = cross(facing, look);
  const bool ahead = dot(facing, look) > 0;
  if (ahead && std::abs(aside) < close_enough) return 0;
  const float wanted = ahead ? aside : std::copysign(fastest_turn_, aside);
  return static_cast<std::int16_t>(std::clamp(wanted, -fastest_turn_, fastest_turn_) *
                                   static_cast<float>(turn_units_per_radian));
}

Input Agent::act(const Observation& seen) {
  const Player& self = seen.self();
  notice(seen);
  const Danger& danger = threat_.danger;
  Vec2 go = way_.steer(seen, *habits_, danger, chance_);
  Vec2 look = go == Vec2{} ? self.facing : go;

  Input input;
  input.map = way_.reading();
  input.light = habits_->light == When::always ||
                (habits_->light == When::threatened && seen.tick() < on_edge_until_);
  input.sprint = habits_->sprint == When::always;
  if (danger.present && !input.map) {
    input.flashbang = wants_flashbang(seen);
    constexpr float in_the_way = 0.3F;  // The cosine between her and the way on.
    const bool blocked = dot(go, danger.bearing) > in_the_way;
    if (wants_fight(seen)) {
      input.fire = take_aim(seen, look);
      if (danger.attacking && habits_->stance == Stance::stand) go = {};
      if (danger.attacking && habits_->stance == Stance::give_ground && blocked)
        go = way_.back(seen);
    } else if (danger.attacking) {
      input.sprint = habits_->sprint != When::never;
    }
  }
  const auto stick = [](float share) {
    return static_cast<std::int8_t>(share * (full_stick + 0.5F));
  };
  input.forward = stick(dot(self.facing, go));
  input.left = stick(cross(self.facing, go));
  input.turn = turn_toward(self.facing, look);
  return input;
}

}  // namespace wieven
