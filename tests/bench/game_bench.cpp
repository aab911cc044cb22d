// The game through C++, per CPU-second on one thread. Prints JSON.
#include <fmt/format.h>

#include <chrono>
#include <ctime>

#include "sim/runs/batch.hpp"
#include "sim/runs/run.hpp"

namespace {

using namespace wieven;

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The whole tick (agent, step and measures) on levels that are already built, and then, untimed,
/// what the scene held.
void crowded(Seed seed) {
  const Scenario scenario = Scenario::load("crowded");
  constexpr int levels = 20;
  constexpr int runs = 10;
  constexpr float near = 20;
  double time = 0;
  double ticks = 0;
  double shots = 0;
  double walked = 0;
  int escaped = 0;
  double watched = 0;
  double surrounded = 0;
  std::size_t fewest_trees = SIZE_MAX;
  for (int i = 0; i < levels; ++i) {
    const auto level = std::make_shared<const Level>(generate(scenario, level_seed(seed, i)));
    fewest_trees = std::min(fewest_trees, level->obstacles.size());
    const double start = cpu_seconds();
    const Batch batch = simulate(scenario, {AgentKind::expert, seed + i, runs, 0, level}, {1});
    time += cpu_seconds() - start;
    for (const RunRecord& run : batch.runs) {
      ticks += run.ticks;
      shots += run.shots;
      walked += run.walked;
      escaped += run.outcome == Outcome::escaped ? 1 : 0;
    }
    Events events;
    Run run(start_game(*level, scenario.rules(), i, events), scenario.habits(AgentKind::expert), i);
    for (; !run.game.over(); run.advance(events)) {
      int awake = 0;
      for (const int slot : run.game.slots()) awake += run.game.wieven[slot].apart <= near ? 1 : 0;
      surrounded += awake >= 4 ? 1 : 0;
      ++watched;
    }
  }
  fmt::print(
      R"({{"ticks_per_second": {:.0f}, "fewest_trees": {}, "surrounded": {:.3f}, "shots_per_second": {:.2f}, )"
      R"("speed": {:.2f}, "escaped": {}}})"
      "\n",
      ticks / time, fewest_trees, surrounded / watched, shots / seconds(ticks),
      walked / seconds(ticks), escaped / double{levels * runs});
}

/// The quickest of several batches, as the Python side also takes it.
void batch(const std::string& preset, int runs, Seed seed) {
  const Scenario scenario = Scenario::load(preset);
  double least = INFINITY;
  for (int i = 0; i < 7; ++i) {
    const double start = cpu_seconds();
    simulate(scenario, {AgentKind::novice, seed, runs}, {1});
    least = std::min(least, cpu_seconds() - start);
  }
  fmt::print("{{\"seconds\": {}}}\n", least);
}

/// Work that shares nothing: what two threads can give on this machine just now.
void plain_loop() {
  const auto wall = [](int threads) {
    const auto start = std::chrono::steady_clock::now();
    std::atomic<std::uint64_t> sink;
    share_out({threads}, 200, 1,
              [&](int, std::int64_t first, std::int64_t, const std::atomic<bool>&) {
                auto x = static_cast<std::uint64_t>(first);
                for (int i = 0; i < 1'000'000; ++i) x = scramble(x + 1);
                sink += x;
              });
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  const double one = wall(1);
  fmt::print("{{\"speedup\": {}}}\n", one / wall(2));
}

}  // namespace

int main(int count, char** given) {
  const std::vector<std::string> words(given + 1, given + count);
  if (words.size() == 2 && words[0] == "crowded") {
    crowded(std::stoull(words[1]));
  } else if (words.size() == 4 && words[0] == "batch") {
    batch(words[1], std::stoi(words[2]), std::stoull(words[3]));
  } else if (words.size() == 1 && words[0] == "loop") {
    plain_loop();
  } else {
    fmt::print(stderr, "game_bench crowded SEED | batch PRESET RUNS SEED | loop\n");
    return 2;
  }
}
