#pragma once

#include "sim/agents/agent.hpp"

namespace wieven {

/// A game and the agent who plays it. A copy can be played on, apart from the original.
struct Run {
  Game game;
  Agent agent;

  Run(const Game& from, const Habits& habits, Seed seed)
      : game(from), agent(habits, seed, Observation(game)) {}

  void advance(Events& events) { step(game, agent.act(Observation(game)), events); }
};

}  // namespace wieven
