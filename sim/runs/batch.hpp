// Many runs, on all cores. Run i depends only on (scenario, agent, seed, i).
#pragma once

#include "core/base/parallel.hpp"
#include "sim/pacing/measures.hpp"
#include "sim/scenario/scenario.hpp"

namespace wieven {

struct BatchPlan {
  AgentKind agent = AgentKind::novice;
  Seed seed = 0;
  std::int64_t runs = 0;
  std::int64_t first = 0;              ///< The number of the first run.
  std::shared_ptr<const Level> level;  ///< If set, every run plays this one.
};

struct Batch {
  std::vector<RunRecord> runs;
  TensionBands bands;
  std::vector<std::int64_t>
      section_runs;  ///< On a fixed level: how many runs entered each section.
};

Batch simulate(const Scenario& scenario, const BatchPlan& plan, const Workforce& workforce = {});

}  // namespace wieven
