// What is to be played or watched.
#pragma once

#include <optional>

#include "sim/runs/replay.hpp"
#include "viewer/app/options.hpp"

namespace wieven::viewer {

struct Source {
  Scenario scenario;
  Seed seed = 0;                       ///< With `run`, the batch's.
  std::shared_ptr<const Level> level;  ///< A saved one. Otherwise the seed makes it.
  std::shared_ptr<const Replay> replay;
  std::optional<AgentKind> agent;
  std::optional<std::int64_t> run;
  int section = none;  ///< Where an unharmed walk starts.

  Seed game_seed() const { return run ? level_seed(seed, *run) : seed; }
  /// The next run of the batch, or else the next seed's level.
  Source next() const;
};

/// Throws InputError.
Source load_source(const Options& options);

}  // namespace wieven::viewer
