#include "core/analysis/structure.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/betweenness_centrality.hpp>
#include <boost/graph/biconnected_components.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/dominator_tree.hpp>
#include <boost/graph/edmonds_karp_max_flow.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <map>
#include <numeric>

#include "core/analysis/distances.hpp"

namespace wieven {

namespace {

using Digraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;
using Vertex = Digraph::vertex_descriptor;

constexpr std::string_view too_large = "the graph is too large; raise budget";

template <class T, class Graph>
auto by_vertex(std::vector<T>& values, const Graph& graph) {
  return boost::make_iterator_property_map(values.begin(), get(boost::vertex_index, graph));
}

/// The immediate dominators in a graph of the rooms, then the links, then one end after all goals.
std::vector<Vertex> dominators(const Dungeon& dungeon, const std::vector<Link>& links,
                               const std::vector<int>& from_start) {
  const Vertex end = dungeon.size() + links.size();
  Digraph graph(end + 1);
  // Boost's algorithm is misled by edges out of vertices that cannot be reached.
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (from_start[links[i].from] == none || dungeon.rooms[links[i].from].goal) continue;
    add_edge(links[i].from, dungeon.size() + i, graph);
    add_edge(dungeon.size() + i, links[i].to, graph);
  }
  for (int room = 0; room < dungeon.size(); ++room) {
    if (dungeon.rooms[room].goal && from_start[room] != none) add_edge(room, end, graph);
  }
  std::vector<Vertex> above(end + 1, Digraph::null_vertex());
  boost::lengauer_tarjan_dominator_tree(graph, static_cast<Vertex>(dungeon.start),
                                        by_vertex(above, graph));
  return above;
}

/// What would split the dungeon, whichever way its doors lead.
struct Cuts {
  struct Pair {
    int directions = 0;
    bool bridge = false;
  };
  std::map<std::pair<int, int>, Pair> pairs;
  std::vector<bool> articulation;

  Cuts(int size, const std::vector<Link>& links) : articulation(size) {
    struct Edge {
      std::size_t block = 0;
    };
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, Edge>
        graph(size);
    for (const Link& link : links) {
      if (++of(link).directions == 1) add_edge(link.from, link.to, graph);
    }
    std::vector<Vertex> points;
    std::vector<int> edges_in(
        boost::biconnected_components(graph, get(&Edge::block, graph), std::back_inserter(points))
            .first);
    for (const Vertex point : points) articulation[point] = true;
    for (const auto edge : boost::make_iterator_range(edges(graph))) ++edges_in[graph[edge].block];
    for (const auto edge : boost::make_iterator_range(edges(graph))) {
      of({static_cast<int>(source(edge, graph)), static_cast<int>(target(edge, graph))}).bridge =
          edges_in[graph[edge].block] == 1;
    }
  }

  Pair& of(const Link& link) { return pairs[std::minmax(link.from, link.to)]; }
};

/// Room r is a pipe from vertex 2r to vertex 2r + 1.
class Pipes {
 public:
  explicit Pipes(int size) : graph_(size) {}

  void lay(int from, int to, int capacity) {
    const auto forth = add_edge(from, to, Pipe{capacity}, graph_).first;
    const auto back = add_edge(to, from, Pipe{0, 0, forth}, graph_).first;
    graph_[forth].reverse = back;
  }

  int fill(int from, int to, Budget& budget) {
    std::vector<boost::default_color_type> colours(num_vertices(graph_));
    std::vector<Edge> before(num_vertices(graph_));
    const auto way_to = [&](Vertex v) -> Edge& {
      budget.pass(1);
      return before[v];
    };
    return boost::edmonds_karp_max_flow(graph_, from, to, get(&Pipe::capacity, graph_),
                                        get(&Pipe::spare, graph_), get(&Pipe::reverse, graph_),
                                        by_vertex(colours, graph_),
                                        boost::make_function_property_map<Vertex, Edge&>(way_to));
  }

  /// Takes one unit of flow out of a pipe from a vertex, and gives where it led.
  int drain(int from) {
    const auto [first, last] = out_edges(from, graph_);
    const Edge edge =
        *std::find_if(first, last, [&](Edge e) { return graph_[e].spare < graph_[e].capacity; });
    ++graph_[edge].spare;
    return static_cast<int>(target(edge, graph_));
  }

 private:
  using Edge =
      boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>::edge_descriptor;
  struct Pipe {
    int capacity = 0;
    int spare = 0;
    Edge reverse;
  };
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Pipe>
      graph_;
};

}  // namespace

Structure structure_of(const Dungeon& dungeon) {
  const std::vector<Link> links = dungeon.links();
  std::vector<Link> walkable = links;
  std::erase_if(walkable, [&](const Link& link) { return dungeon.rooms[link.from].goal; });
  const std::vector<int> from_start = hops_from(dungeon.size(), walkable, {dungeon.start});
  const std::vector<int> to_goal = hops_from(dungeon.size(), reversed(links), dungeon.goals);
  const std::vector<Vertex> above = dominators(dungeon, links, from_start);
  std::vector<bool> unavoidable(above.size());
  for (Vertex v = above.back(); v != Digraph::null_vertex(); v = above[v]) unavoidable[v] = true;
  Cuts cuts(dungeon.size(), links);

  const auto room = [&](auto get) {
    return [&, get](const Dungeon::Room& r) {
      return get(static_cast<int>(&r - dungeon.rooms.data()));
    };
  };
  const auto count = [&](const std::vector<int>& hops) {
    return room([&](int r) { return hops[r] == none ? double{NAN} : hops[r]; });
  };
  const auto is_trap = [&](int r) { return from_start[r] != none && to_goal[r] == none; };
  const auto dominator = [&](int r) {
    if (above[r] == Digraph::null_vertex()) return none;
    return static_cast<int>(above[r] < dungeon.rooms.size() ? above[r] : above[above[r]]);
  };
  std::vector<std::string> ids;
  ids.reserve(dungeon.rooms.size());
  for (const Dungeon::Room& each : dungeon.rooms) ids.push_back(each.id);

  Tabulator rooms(dungeon.rooms);
  rooms.add("id", &Dungeon::Room::id);
  rooms.add("reachable", room([&](int r) { return from_start[r] != none; }));
  rooms.add("trap", room(is_trap));
  rooms.add("from_start", count(from_start)).add("to_goal", count(to_goal));
  rooms.add("dominator", room(dominator), ids);
  rooms.add("chokepoint", room([&](int r) {
              return unavoidable[r] && r != dungeon.start && !dungeon.rooms[r].goal;
            }));
  rooms.add("articulation", room([&](int r) -> bool { return cuts.articulation[r]; }));

  Tabulator doors(links);
  doors.add("source", [&](const Link& link) { return ids[link.from]; });
  doors.add("target", [&](const Link& link) { return ids[link.to]; });
  doors.add("one_way", [&](const Link& link) { return cuts.of(link).directions == 1; });
  doors.add("into_trap", [&](const Link& link) {
    return from_start[link.from] != none && to_goal[link.from] > 0 && is_trap(link.to);
  });
  doors.add("chokepoint", [&](const Link& link) -> bool {
    return unavoidable[dungeon.size() + (&link - links.data())];
  });
  doors.add("bridge", [&](const Link& link) { return cuts.of(link).bridge; });
  return {std::move(rooms.columns), std::move(doors.columns)};
}

Columns centrality_of(const Dungeon& dungeon, Budget& budget) {
  const int size = dungeon.size();
  const std::vector<Link> links = dungeon.links();
  budget.spend(size * (size + std::ssize(links)), too_large);
  // Reversed, so that a search from a room gives the distances to it. Betweenness is the same.
  Digraph graph(size);
  for (const Link& link : links) add_edge(link.to, link.from, graph);

  std::vector<double> between(size), dependency(size), paths(size);
  std::vector<int> hops(size);
  std::vector<std::vector<Digraph::edge_descriptor>> incoming(size);
  // Doubles, as a grid's paths overflow any integer; and the one place to look in on Boost's loop.
  const auto paths_to = [&](Vertex v) -> double& {
    budget.pass(1);
    return paths[v];
  };
  boost::brandes_betweenness_centrality(
      graph, by_vertex(between, graph), boost::dummy_property_map(), by_vertex(incoming, graph),
      by_vertex(hops, graph), by_vertex(dependency, graph),
      boost::make_function_property_map<Vertex, double&>(paths_to),
      get(boost::vertex_index, graph));

  struct Row {
    std::string id;
    std::size_t degree;
    double betweenness;
    double closeness;
  };
  std::vector<Row> rows;
  std::vector<boost::default_color_type> colours(size);
  for (int room = 0; room < size; ++room) {
    budget.pass(size + std::ssize(links));
    std::ranges::fill(hops, 0);
    boost::breadth_first_search(graph, room,
                                boost::color_map(by_vertex(colours, graph))
                                    .visitor(boost::make_bfs_visitor(boost::record_distances(
                                        hops.data(), boost::on_tree_edge()))));
    const auto others = static_cast<double>(size - std::ranges::count(hops, 0));
    const double total = std::accumulate(hops.begin(), hops.end(), 0.0);
    rows.push_back({dungeon.rooms[room].id, degree(room, graph),
                    size > 2 ? between[room] / (size - 1) / (size - 2) : 0,
                    total > 0 ? others / total * others / (size - 1) : 0});
  }
  return Tabulator(rows)
      .add("id", &Row::id)
      .add("degree", &Row::degree)
      .add("betweenness", &Row::betweenness)
      .add("closeness", &Row::closeness)
      .columns;
}

std::vector<std::vector<int>> escape_routes(const Dungeon& dungeon, int from, Apart apart,
                                            Budget& budget) {
  if (dungeon.rooms.at(from).goal) return {{from}};
  const std::vector<Link> links = dungeon.links();
  budget.spend(std::ranges::count(links, from, &Link::from) * std::ssize(links), too_large);
  const int plenty = static_cast<int>(links.size());
  const int source = 2 * from + 1;
  const int outside = 2 * dungeon.size();
  Pipes pipes(outside + 1);
  for (int room = 0; room < dungeon.size(); ++room) {
    if (dungeon.rooms[room].goal) {
      pipes.lay(2 * room, outside, plenty);
    } else if (room != from) {
      pipes.lay(2 * room, 2 * room + 1, apart == Apart::rooms ? 1 : plenty);
    }
  }
  for (const Link& link : links) pipes.lay(2 * link.from + 1, 2 * link.to, 1);

  std::vector<std::vector<int>> routes(pipes.fill(source, outside, budget), std::vector{from});
  for (std::vector<int>& route : routes) {
    for (int at = source; at != outside;) {
      const int way_in = pipes.drain(at);
      // The flow may go round in a circle, which is no part of a route.
      route.erase(std::ranges::find(route, way_in / 2), route.end());
      route.push_back(way_in / 2);
      at = pipes.drain(way_in);
    }
  }
  return routes;
}

}  // namespace wieven
