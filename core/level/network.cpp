#include "core/level/network.hpp"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <limits>

namespace wieven {

namespace {

void index_ways(Level& level) {
  std::vector<std::pair<int, Way>> ways;
  ways.reserve(2 * level.strips.size());
  for (const Strip& strip : level.strips) {
    if (strip.from == strip.to) continue;
    const int lock = strip.portal == none ? none : level.portals[strip.portal].lock;
    const float size = distance(level.spots[strip.from].place.at, level.spots[strip.to].place.at);
    ways.emplace_back(strip.from, Way{strip.to, lock, size});
    ways.emplace_back(strip.to, Way{strip.from, lock, size});
  }
  group(static_cast<int>(level.spots.size()), ways, level.index.spot_ways, level.index.ways);
}

void index_exit(Level& level) {
  LevelIndex& index = level.index;
  const int count = static_cast<int>(level.spots.size());
  std::vector<std::pair<int, int>> edges;
  edges.reserve(index.ways.size());
  for (int spot = 0; spot < count; ++spot) {
    for (const Way& way : level.ways_from(spot)) edges.emplace_back(spot, way.to);
  }
  using Network = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Way,
                                                     boost::no_property, int, int>;
  const Network network(boost::edges_are_sorted, edges.begin(), edges.end(), index.ways.begin(),
                        count);
  index.toward_exit.resize(count);
  index.to_exit.resize(count);
  boost::dijkstra_shortest_paths_no_color_map(network, level.exit,
                                              boost::predecessor_map(index.toward_exit.data())
                                                  .distance_map(index.to_exit.data())
                                                  .weight_map(get(&Way::length, network)));
}

/// Each way outside the tree of shortest walks closes a loop with the tree's ways below it.
void mark_loops(Level& level) {
  LevelIndex& index = level.index;
  const auto mark = [&](int a, int b) {
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
      const Slice slice = index.spot_ways[from];
      for (int i = slice.first; i < slice.first + slice.count; ++i) {
        if (index.ways[i].to == to) index.ways[i].on_loop = true;
      }
    }
  };
  const std::vector<int>& onward = index.toward_exit;
  for (const Strip& strip : level.strips) {
    int a = strip.from;
    int b = strip.to;
    if (a == b || onward[a] == b || onward[b] == a) continue;
    mark(a, b);
    while (a != b) {
      if (index.to_exit[a] < index.to_exit[b] || onward[a] == a) std::swap(a, b);
      if (onward[a] == a) break;
      mark(a, onward[a]);
      a = onward[a];
    }
  }
}

}  // namespace

void index_network(Level& level) {
  index_ways(level);
  index_exit(level);
  mark_loops(level);
  level.index.pickup_at.assign(level.spots.size(), none);
  for (std::size_t i = 0; i < level.pickups.size(); ++i) {
    level.index.pickup_at[level.pickups[i].spot] = static_cast<int>(i);
  }
}

}  // namespace wieven
