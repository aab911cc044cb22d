#include "core/graph/world.hpp"

#include <boost/graph/strong_components.hpp>
#include <numeric>

#include "core/graph/boost_graph.hpp"

namespace wieven {

const Table<Mood>& mood_parameters() {
  static const Table<Mood> table{
      parameter(&Mood::safe, "safe", false, "While the player is here, no Wief rises or hunts."),
      parameter(&Mood::threat, "threat", 1.0, {0, 10}, "×", "Scales how often Wieven rise here."),
      parameter(&Mood::scare, "scare", false, "A scare fires when the player first comes here."),
  };
  return table;
}

namespace {

void index_stages(World& world) {
  const Graph graph = walkable_graph(world);
  world.stage.assign(world.size(), 0);
  const int stages = boost::strong_components(
      graph,
      boost::make_iterator_property_map(world.stage.begin(), get(boost::vertex_index, graph)));
  // Tarjan's algorithm numbers the parts last to first.
  for (int& stage : world.stage) stage = stages - 1 - stage;

  world.last_stage.assign(world.areas.size(), none);
  world.straddles.assign(world.areas.size(), false);
  for (int w = 0; w < world.size(); ++w) {
    const int area = world.waypoints[w].area;
    if (area == none) continue;
    int& last = world.last_stage[area];
    if (last != none && last != world.stage[w]) world.straddles[area] = true;
    last = std::max(last, world.stage[w]);
  }
  world.areas_after.assign(stages, 0);
  for (const int last : world.last_stage) {
    if (last > 0) ++world.areas_after[last - 1];
  }
  std::partial_sum(world.areas_after.rbegin(), world.areas_after.rend(),
                   world.areas_after.rbegin());
}

}  // namespace

void index_world(World& world) {
  std::ranges::stable_sort(world.links, {}, &Link::from);
  world.first_link.assign(world.size() + 1, 0);
  world.is_entry.assign(world.size(), false);
  for (const Link& link : world.links) {
    ++world.first_link[link.from + 1];
    const int area = world.waypoints[link.to].area;
    if (area != none && area != world.waypoints[link.from].area) world.is_entry[link.to] = true;
  }
  std::partial_sum(world.first_link.begin(), world.first_link.end(), world.first_link.begin());
  index_stages(world);
}

}  // namespace wieven
