#include "sim/runs/batch.hpp"

#include "sim/runs/run.hpp"

namespace wieven {

namespace {

struct Worker {
  TensionBands bands;
  Events events;
  std::vector<bool> entered;  ///< By section, in the last run.
  std::vector<std::int64_t> section_runs;
};

template <class Counts>
void add_to(std::vector<std::int64_t>& sums, const Counts& counts) {
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += counts[i];
}

// With every stage of the tick inlined, a run takes an eighth less time.
[[gnu::flatten]] RunRecord play(const Scenario& scenario, AgentKind agent, const Level& level,
                                Seed seed, Worker& worker, const std::atomic<bool>& stop) {
  constexpr int ticks_between_looks = 4096;
  Events events = std::move(worker.events);
  Run run(start_game(level, scenario.rules(), seed, events), scenario.habits(agent), seed);
  Measures measures(run.game, &worker.bands);
  worker.entered.assign(level.sections.size(), false);
  int section = run.game.journey.section;
  worker.entered[section] = true;
  while (!run.game.over() && (run.game.tick % ticks_between_looks != 0 || !stop)) {
    run.advance(events);
    measures.watch(run.game, events);
    if (run.game.journey.section == section) continue;
    section = run.game.journey.section;
    worker.entered[section] = true;
  }
  worker.events = std::move(events);
  return measures.finish(run.game);
}

}  // namespace

Batch simulate(const Scenario& scenario, const BatchPlan& plan, const Workforce& workforce) {
  Batch batch;
  batch.runs.resize(plan.runs);
  batch.section_runs.resize(plan.level ? plan.level->sections.size() : 0);
  std::vector<Worker> workers(workforce.workers_for(plan.runs),
                              {.section_runs = batch.section_runs});
  share_out(workforce, plan.runs, 1,
            [&](int worker, std::int64_t row, std::int64_t, const std::atomic<bool>& stop) {
              const Seed seed = level_seed(plan.seed, plan.first + row);
              RunRecord& record = batch.runs[row];
              if (plan.level) {
                record = play(scenario, plan.agent, *plan.level, seed, workers[worker], stop);
                add_to(workers[worker].section_runs, workers[worker].entered);
              } else if (Layout layout = lay_out(scenario.generator(), seed); layout.ok()) {
                record = play(scenario, plan.agent, build(scenario.generator(), std::move(layout)),
                              seed, workers[worker], stop);
              } else {
                record.level_seed = seed;
              }
              record.run = plan.first + row;
            });
  for (const Worker& worker : workers) {
    add_to(batch.section_runs, worker.section_runs);
    batch.bands.by_time += worker.bands.by_time;
    batch.bands.by_progress += worker.bands.by_progress;
  }
  return batch;
}

}  // namespace wieven
