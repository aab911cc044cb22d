// A World as a Boost graph. Slow to compile: include it from source files only.
#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <utility>
#include <vector>

#include "core/graph/world.hpp"

namespace wieven {

/// Vertex i is waypoint i.
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property,
                                                 boost::no_property, boost::no_property, int, int>;

/// The links that a route can use, which leaves out those from the exit.
inline Graph walkable_graph(const World& world) {
  std::vector<std::pair<int, int>> edges;
  edges.reserve(world.links.size());
  for (const Link& link : world.links) {
    if (link.from != world.exit) edges.emplace_back(link.from, link.to);
  }
  return {boost::edges_are_sorted, edges.begin(), edges.end(), world.size()};
}

}  // namespace wieven
