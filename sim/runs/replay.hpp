// One run, kept whole: a bot's or a person's.
#pragma once

#include <filesystem>

#include "sim/runs/batch.hpp"
#include "sim/runs/states.hpp"

namespace wieven {

inline constexpr int replay_format_version = 1;

struct Replay {
  Scenario scenario;
  std::shared_ptr<const Level> level;
  std::string player;  ///< An agent's name, or "human".
  Seed seed = 0;       ///< The game's.
  int start_section = none;
  int made_under = rules_version;
  std::vector<Input> inputs;  ///< Input i leads from tick i to tick i + 1.
  States states;
  Events events;
  std::vector<int> marks;  ///< Ticks that the player marked.
  RunRecord record;
  std::uint64_t hash = 0;  ///< Of every state in turn.

  int last_tick() const { return static_cast<int>(states.game.rows()) - 1; }
  /// The game as it looked at a tick, to draw. It comes from the stored states and must not be
  /// stepped. It is valid for as long as this replay lives.
  Game state_at(int tick) const;
  std::span<const Event> events_at(int tick) const;

  /// Plays the inputs again under today's rules. Throws InputError, naming the tick, unless every
  /// state comes out as stored. Returns the hash.
  std::uint64_t verify() const;
};

/// A game that records itself as it is played.
class Recording {
 public:
  Recording(Scenario scenario, std::shared_ptr<const Level> level, std::string player, Seed seed,
            int start_section = none);

  const Game& game() const { return game_; }
  /// Those of the last step, or of the start.
  const Events& events() const { return events_; }
  void step(Input input);
  void mark() { replay_.marks.push_back(game_.tick); }
  /// The run so far.
  const Replay& replay();

 private:
  void keep();

  Replay replay_;
  Events events_;
  Game game_;
  Measures measures_;
};

/// Run number `run` of a batch, played again. Throws GenerationError if it had no level.
Replay replay_run(const Scenario& scenario, const BatchPlan& plan, std::int64_t run);

std::string write_replay(const Replay& replay);
/// Throws InputError, naming `file`, the place and the cause.
Replay read_replay(std::string_view text, const std::string& file);

}  // namespace wieven
