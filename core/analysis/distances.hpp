// Distances in any graph given as a list of links, so that few files need compile Boost.Graph.
#pragma once

#include <vector>

#include "core/graph/world.hpp"

namespace wieven {

/// By vertex, the fewest links from any of `sources`; none if it cannot be reached.
std::vector<int> hops_from(int size, const std::vector<Link>& links,
                           const std::vector<int>& sources);

/// By vertex, the shortest way from any of `sources`; infinite if it cannot be reached.
std::vector<double> distances_from(int size, const std::vector<Link>& links,
                                   const std::vector<double>& lengths,
                                   const std::vector<int>& sources);

std::vector<Link> reversed(std::vector<Link> links);

}  // namespace wieven
