#include "core/analysis/wander.hpp"

#include <Eigen/SparseLU>

#include "core/analysis/distances.hpp"
#include "core/analysis/play_states.hpp"

namespace wieven {

namespace {

/// Whether factorising a system is quick, by eliminating on its pattern alone. The solver cannot be
/// stopped, and on a tangle that no floor plan resembles it would run for hours.
bool is_sparse_enough(const Eigen::SparseMatrix<double>& system) {
  constexpr std::int64_t most_multiplications = 5'000'000'000;
  const int size = static_cast<int>(system.rows());
  const Eigen::SparseMatrix<double> both_ways =
      system + Eigen::SparseMatrix<double>(system.transpose());
  Eigen::PermutationMatrix<Eigen::Dynamic> order;
  Eigen::AMDOrdering<int>()(both_ways, order);
  const Eigen::PermutationMatrix<Eigen::Dynamic> place = order.inverse();
  std::vector<int> parent(size, none), seen_by(size, none), filled(size);
  std::int64_t multiplications = 0;
  for (int row = 0; row < size && multiplications <= most_multiplications; ++row) {
    for (Eigen::SparseMatrix<double>::InnerIterator entry(both_ways, order.indices()[row]); entry;
         ++entry) {
      for (int i = place.indices()[entry.row()]; i < row && seen_by[i] != row; i = parent[i]) {
        if (parent[i] == none) parent[i] = row;
        seen_by[i] = row;
        multiplications += ++filled[i];
      }
    }
  }
  return multiplications <= most_multiplications;
}

/// Node i is "has just made move i", and the last node is "stands at the start".
class Chain {
 public:
  explicit Chain(const PlayStates& play)
      : play_(play),
        to_win_(distances_from(play.size(), reversed(play.moves), play.lengths, play.won)) {}

  Wandering solve(double mistake) {
    steps_.clear();
    chances_.clear();
    std::vector<int> wins;
    for (int node = 0; node <= start(); ++node) {
      if (std::ranges::binary_search(play_.won, state_of(node))) wins.push_back(node);
      add_steps(node, mistake);
    }
    // Nodes that cannot lead to a win absorb, like the wins themselves.
    const std::vector<int> hope = hops_from(start() + 1, reversed(steps_), wins);
    if (hope[start()] == none) return {0, NAN, NAN, NAN};
    std::vector<Eigen::Triplet<double>> entries;
    for (int node = 0; node <= start(); ++node) entries.emplace_back(node, node, 1);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (hope[steps_[i].to] != none)
        entries.emplace_back(steps_[i].from, steps_[i].to, -chances_[i].probability);
    }
    Eigen::SparseMatrix<double> system(start() + 1, start() + 1);
    system.setFromTriplets(entries.begin(), entries.end());
    if (!is_sparse_enough(system))
      throw InputError("the graph is too large and tangled for a Markov chain");
    const Eigen::SparseLU<Eigen::SparseMatrix<double>> solver(system);
    if (solver.info() != Eigen::Success) throw InputError(too_long);

    Eigen::VectorXd won = Eigen::VectorXd::Zero(start() + 1);
    for (const int node : wins) won[node] = 1;
    const Eigen::VectorXd escape = solver.solve(won);
    const auto mean_of = [&](double Chance::* cost) {
      Eigen::VectorXd next = Eigen::VectorXd::Zero(start() + 1);
      for (std::size_t i = 0; i < steps_.size(); ++i)
        next[steps_[i].from] += chances_[i].probability * chances_[i].*cost * escape[steps_[i].to];
      const Eigen::VectorXd total = solver.solve(next);
      return total[start()] / escape[start()];
    };
    const Wandering result{std::min(escape[start()], 1.0), mean_of(&Chance::length),
                           mean_of(&Chance::doors), mean_of(&Chance::wrong)};
    // The relative error is about the mean number of doors times a double's precision.
    constexpr double most_doors = 1e10;
    if (!(result.doors >= 0 && result.doors < most_doors && result.escape_probability > 0))
      throw InputError(too_long);
    return result;
  }

 private:
  static constexpr const char* too_long =
      "with that chance of a mistake, a win is too remote to work out; try a lower one";

  struct Chance {
    double probability;
    double length;
    double doors;
    double wrong;
  };

  int start() const { return static_cast<int>(play_.moves.size()); }
  int state_of(int node) const { return node == start() ? 0 : play_.moves[node].to; }

  bool is_right(int move) const {
    constexpr double rounding = 1 + 1e-12;
    const auto [from, to] = play_.moves[move];
    return to_win_[to] + play_.lengths[move] <= to_win_[from] * rounding;
  }

  void add_steps(int node, double mistake) {
    const int state = state_of(node);
    if (std::isinf(to_win_[state])) return;
    const int behind = node == start() ? none : play_.states[play_.moves[node].from].room;
    std::vector<int> onward, back, right, wrong;
    for (const Link& link : std::ranges::equal_range(play_.moves, state, {}, &Link::from)) {
      const int move = static_cast<int>(&link - play_.moves.data());
      const bool leads_back = play_.states[link.to].room == behind;
      (leads_back ? back : onward).push_back(move);
      if (is_right(move)) right.push_back(move);
      if (!is_right(move) && !leads_back) wrong.push_back(move);
    }
    const auto share = [&](const std::vector<int>& moves, double probability, bool mistaken) {
      if (probability == 0) return;
      for (const int move : moves) {
        steps_.push_back({node, move});
        chances_.push_back({probability / static_cast<double>(moves.size()), play_.lengths[move], 1,
                            mistaken ? 1.0 : 0.0});
      }
    };
    // A key just found is a reason to turn back, so its room is a fork too.
    const bool found =
        node != start() && play_.states[play_.moves[node].from].deeds != play_.states[state].deeds;
    if (onward.empty() || (onward.size() == 1 && !found))
      return share(onward.empty() ? back : onward, 1, false);
    share(right, wrong.empty() ? 1 : 1 - mistake, false);
    share(wrong, mistake, true);
  }

  const PlayStates& play_;
  std::vector<double> to_win_;
  std::vector<Link> steps_;
  std::vector<Chance> chances_;  ///< By step.
};

}  // namespace

std::vector<Wandering> wander(const Dungeon& dungeon, const std::vector<double>& mistakes,
                              Budget& budget) {
  const PlayStates play = explore(dungeon, Extent::whole, budget);
  if (play.moves.size() > most_wandering_moves) {
    throw InputError("with its keys and locks, the graph has more than the limit of " +
                     std::to_string(most_wandering_moves) + " moves for a Markov chain");
  }
  for (const Link& move : play.moves) {
    const int room = play.states[move.to].room;
    budget.spend(dungeon.first_door[room + 1] - dungeon.first_door[room],
                 "the rooms have too many doors for a Markov chain; raise budget");
  }
  Chain chain(play);
  std::vector<Wandering> results;
  for (const double mistake : mistakes) {
    results.push_back(chain.solve(mistake));
    constexpr int steps_to_solve_for_a_move = 100;
    budget.pass(std::ssize(play.moves) * steps_to_solve_for_a_move);
  }
  return results;
}

}  // namespace wieven
