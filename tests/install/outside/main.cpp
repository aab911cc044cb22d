#include <algorithm>
#include <iostream>

#include "sim/runs/batch.hpp"

int main() {
  using namespace wieven;
  const Scenario scenario = Scenario::load("trail").replace({{"wieven.speed", 4.5}});
  const Batch batch = simulate(scenario, {.agent = AgentKind::novice, .seed = 1, .runs = 200});
  std::cout << std::ranges::count(batch.runs, Outcome::escaped, &RunRecord::outcome) << "\n";
}
