// The one Game and the one `step`. docs/game.md describes the rules.
#pragma once

#include <array>
#include <bit>
#include <type_traits>

#include "sim/game/events.hpp"
#include "sim/game/input.hpp"
#include "sim/game/player.hpp"
#include "sim/game/wief.hpp"
#include "sim/pacing/director.hpp"
#include "sim/pacing/tension.hpp"

namespace wieven {

/// Raised by any change that makes the same inputs play out differently.
inline constexpr int rules_version = 1;

struct Rules {
  PlayerRules player;
  MapRules map;
  FlashlightRules flashlight;
  FlashbangRules flashbang;
  WievenRules wieven;
  DirectorRules director;
  TensionRules tension;

  // Set by `derive`.
  float view_cosine = 0;
  float beam_cosine = 0;
  TensionRates tension_rates;
  void derive();
};

enum class Outcome : std::uint8_t { escaped, caught, lost, no_level, playing };
constexpr auto names_of(Outcome) {
  return words("escaped", "caught", "lost", "no_level", "playing");
}

inline constexpr int wief_slots = limits::wieven + limits::decoys;

/// The set bits of a mask, lowest first, for a range-for.
struct Slots {
  std::uint32_t mask;
  Slots begin() const { return *this; }
  static Slots end() { return {0}; }
  int operator*() const { return std::countr_zero(mask); }
  void operator++() { mask &= mask - 1; }
  bool operator==(const Slots&) const = default;
};

/// What the player perceives this tick.
struct Perceived {
  std::uint32_t seen = 0;  ///< Slots, decoys among them.
  int seen_count = 0;
  float nearest_seen = 0;  ///< Metres.
  int whisperer = none;    ///< The nearest Wief that is heard and not seen.
  float whisper = 0;       ///< How loud the nearest Wief is, seen or not, 0 to 1.
};

/// How far the player has come.
struct Journey {
  int spot = 0;
  int section = 0;
  int area = none;
  float progress = 0;  ///< The furthest so far, 0 to 1.
  bool astray = false;
  Mood mood;
  bool things_here = false;  ///< A pickup or a lock is in the player's cell.
  OpenLocks opened = 0;
  std::array<std::uint64_t, limits::pickups / 64> taken{};

  bool has_taken(int pickup) const { return ((taken[pickup / 64] >> (pickup % 64)) & 1) != 0; }
  void take(int pickup) { taken[pickup / 64] |= std::uint64_t{1} << (pickup % 64); }
};

struct Game {
  const Level* level = nullptr;
  const Rules* rules = nullptr;
  int tick = 0;
  Outcome outcome = Outcome::playing;
  Player player;
  Journey journey;
  Perceived perceived;
  Tension tension;
  Director director;
  Random wieven_chance;
  Vec2 mist;                  ///< The unit vector that the mist drifts along.
  float wound = 0;            ///< Damage taken this tick.
  int noisy_at = none;        ///< The last tick with a shot or a flashbang.
  std::uint32_t present = 0;  ///< The slots that are not absent.
  std::array<Wief, wief_slots> wieven;

  bool over() const { return outcome != Outcome::playing; }
  Slots slots() const { return {present}; }
  std::span<const int> enabled_sections() const { return level->sections_near(journey.section); }
};

static_assert(std::is_trivially_copyable_v<Game>);

/// How far the player sees outside the beam. The light's spill reaches half way to its range.
inline float view_range(const Game& game) {
  const float dark = game.rules->player.sight;
  return game.player.lit ? std::max(dark, (dark + game.rules->flashlight.range) / 2) : dark;
}

/// A game at tick 0, at the level's start or at the entrance of `section`. The level and the rules
/// must outlive it.
Game start_game(const Level& level, const Rules& rules, Seed seed, Events& events,
                int section = none);

/// Advances by one tick, and replaces `events` with what happened in it. Allocates nothing.
void step(Game& game, const Input& input, Events& events);

}  // namespace wieven
