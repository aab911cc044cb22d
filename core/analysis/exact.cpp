#include "core/analysis/exact.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <limits>
#include <map>

#include "core/analysis/words.hpp"

namespace wieven {

namespace {

/// The chance that a walk passes somewhere.
struct Passing {
  double used = 0;     ///< Given that it reaches the exit.
  double visited = 0;  ///< Failed walks included.

  void add(Passing more) {
    used += more.used;
    visited += more.visited;
  }
};

std::string count_routes(const RouteStates& all) {
  std::vector<boost::multiprecision::cpp_int> ways_to(all.states.size());
  ways_to.back() = 1;
  for (int index = all.start(); index > 0; --index) {
    const RouteState& state = all.states[index];
    const boost::multiprecision::cpp_int ways = std::move(ways_to[index]);
    for (int way = 0; way < state.ways; ++way) ways_to[state.next[way]] += ways;
  }
  return ways_to.front().str(0, std::ios_base::hex);
}

template <class Rows>
Columns with_passing(Tabulator<Rows> table, const std::vector<Passing>& passing) {
  const auto of = [&](double Passing::* field) {
    return [&, field](const auto& row) { return passing[&row - table.rows.data()].*field; };
  };
  return table.add("used", of(&Passing::used)).add("visited", of(&Passing::visited)).columns;
}

struct Atom {
  double value = 0;
  double probability = 0;
};

/// Joins each run of sorted atoms that spans at most `width` into one at their mean.
void pool(std::vector<Atom>& atoms, double width) {
  std::size_t kept = 0;
  double first = 0;
  for (const Atom atom : atoms) {
    if (kept == 0 || atom.value - first > width) {
      first = atom.value;
      atoms[kept++] = atom;
      continue;
    }
    Atom& sum = atoms[kept - 1];
    sum.probability += atom.probability;
    sum.value += (atom.value - sum.value) * atom.probability / sum.probability;
  }
  atoms.resize(kept);
}

/// Of the sum of `cost` over a route's links.
template <class Cost>
std::vector<Atom> distribution(const RouteStates& all, Budget& budget, std::size_t most,
                               Cost cost) {
  constexpr double rounding = 1e-9;
  constexpr int atoms_to_a_step = 32;
  std::vector<std::vector<Atom>> so_far(all.states.size());
  so_far.back() = {{0, 1}};
  for (int index = all.start(); index > 0; --index) {
    const RouteState& state = all.states[index];
    const std::vector<Atom> here = std::move(so_far[index]);
    budget.spend(std::ssize(here) / atoms_to_a_step,
                 "the routes have too many lengths; sample with wv.routes, or raise budget");
    for (int way = 0; way < state.ways; ++way) {
      const double chance = all.given_success(state, way);
      const double more = cost(state.link[way]);
      std::vector<Atom>& there = so_far[state.next[way]];
      const auto before = std::ssize(there);
      for (const Atom& atom : here) {
        if (const double probability = atom.probability * chance; probability > 0)
          there.push_back({atom.value + more, probability});
      }
      std::ranges::inplace_merge(there, there.begin() + before, {}, &Atom::value);
      pool(there, rounding);
      if (there.size() > most)
        pool(there, (there.back().value - there.front().value) / static_cast<double>(most - 1));
    }
  }
  return std::move(so_far.front());
}

}  // namespace

RouteTotals route_totals(const RouteStates& all) {
  const World& world = *all.world;
  const bool can_succeed = all.states.back().success > 0;
  RouteTotals totals{.route_count = count_routes(all), .entropy = can_succeed ? 0 : NAN};
  std::vector<Passing> states(all.states.size());
  std::vector<Passing> waypoints(world.size());
  std::vector<Passing> links(world.links.size());
  std::map<std::pair<Failure, int>, double> failures;
  states.back() = {can_succeed ? 1.0 : 0.0, 1};
  for (int index = all.start(); index >= 0; --index) {
    const RouteState& state = all.states[index];
    const Passing here = states[index];
    waypoints[state.at].add(here);
    if (state.failure != Failure::nothing) {
      failures[{state.failure, state.at}] += here.visited;
      totals.failure_probability += here.visited;
    }
    for (int way = 0; way < state.ways; ++way) {
      const double chance = all.given_success(state, way);
      const Passing onward{here.used * chance, here.visited / state.ways};
      states[state.next[way]].add(onward);
      links[state.link[way]].add(onward);
      if (chance > 0) totals.entropy -= onward.used * std::log2(chance);
    }
  }
  totals.failure_probability = can_succeed ? std::min(totals.failure_probability, 1.0) : 1;
  totals.success_probability = static_cast<double>(all.states.back().success);

  const auto id = [&](int waypoint) { return world.waypoints[waypoint].id; };
  totals.failures = Tabulator(failures)
                        .add("reason", [](const auto& row) { return name_of(row.first.first); })
                        .add("waypoint", [&](const auto& row) { return id(row.first.second); })
                        .add("probability", [](const auto& row) { return row.second; })
                        .columns;
  totals.waypoints = with_passing(Tabulator(world.waypoints).add("id", &Waypoint::id), waypoints);
  totals.links = with_passing(Tabulator(world.links)
                                  .add("source", [&](const Link& link) { return id(link.from); })
                                  .add("target", [&](const Link& link) { return id(link.to); }),
                              links);
  return totals;
}

Columns step_distribution(const RouteStates& all, Budget& budget) {
  const std::vector<Atom> atoms =
      distribution(all, budget, std::numeric_limits<std::size_t>::max(), [](int) { return 1.0; });
  return Tabulator(atoms)
      .add("steps", [](const Atom& atom) { return std::lround(atom.value); })
      .add("probability", &Atom::probability)
      .columns;
}

Columns length_distribution(const RouteStates& all, Budget& budget) {
  const std::vector<Atom> atoms = distribution(
      all, budget, most_lengths, [&](int link) { return length(all.world->along(link)); });
  return Tabulator(atoms)
      .add("length", &Atom::value)
      .add("probability", &Atom::probability)
      .columns;
}

Columns list_routes(const RouteStates& all, Budget& budget) {
  struct Route {
    int state = 0;
    std::string text;
    double probability = 1;
    int steps = 0;
    double length = 0;
  };
  std::vector<Route> finished;
  std::vector<Route> begun{{all.start()}};
  while (!begun.empty()) {
    Route route = std::move(begun.back());
    begun.pop_back();
    const RouteState& state = all.states[route.state];
    if (state.success == 0) continue;
    add_word(route.text, all.world->waypoints[state.at].id);
    for (int way = state.ways - 1; way >= 0; --way) {
      begun.push_back({state.next[way], route.text, route.probability / state.ways, route.steps + 1,
                       route.length + length(all.world->along(state.link[way]))});
    }
    if (state.ways > 0) continue;
    budget.spend(route.steps + 1,
                 "there are too many routes to list, though the totals hold; sample with "
                 "wv.routes, or raise budget");
    finished.push_back(std::move(route));
  }
  std::ranges::stable_sort(finished, std::greater{}, &Route::probability);
  return Tabulator(finished)
      .add("route", &Route::text)
      .add("probability", &Route::probability)
      .add("steps", &Route::steps)
      .add("length", &Route::length)
      .columns;
}

}  // namespace wieven
