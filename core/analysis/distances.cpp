#include "core/analysis/distances.hpp"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <limits>

namespace wieven {

std::vector<double> distances_from(int size, const std::vector<Link>& links,
                                   const std::vector<double>& lengths,
                                   const std::vector<int>& sources) {
  struct Edge {
    double length;
  };
  const int origin = size;  // One more vertex, at no distance from each source.
  std::vector<std::pair<int, int>> ends;
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < links.size() + sources.size(); ++i) {
    const bool real = i < links.size();
    ends.emplace_back(real ? links[i].from : origin,
                      real ? links[i].to : sources[i - links.size()]);
    edges.push_back({real ? lengths[i] : 0});
  }
  const boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge> graph(
      boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), edges.begin(), size + 1);
  std::vector<double> apart(size + 1);
  boost::dijkstra_shortest_paths_no_color_map(
      graph, origin,
      boost::weight_map(get(&Edge::length, graph))
          .distance_map(apart.data())
          .distance_inf(std::numeric_limits<double>::infinity()));
  apart.pop_back();
  return apart;
}

std::vector<int> hops_from(int size, const std::vector<Link>& links,
                           const std::vector<int>& sources) {
  std::vector<int> hops;
  hops.reserve(size);
  for (const double apart : distances_from(size, links, std::vector(links.size(), 1.0), sources))
    hops.push_back(std::isinf(apart) ? none : static_cast<int>(apart));
  return hops;
}

std::vector<Link> reversed(std::vector<Link> links) {
  for (Link& link : links) std::swap(link.from, link.to);
  return links;
}

}  // namespace wieven
