// The look-up structures of a Level.
#include <numeric>

#include "core/base/errors.hpp"
#include "core/base/limits.hpp"
#include "core/level/level.hpp"
#include "core/level/network.hpp"
#include "core/space/obstacles.hpp"

namespace wieven {

namespace {

constexpr float obstacle_bucket = 4;
constexpr float ground_bucket = 8;
constexpr int few = 8;  ///< So many things in a cell share one bucket.

Grid grid_over(const Cell& cell, float bucket, int things, int first) {
  Grid grid{cell.min.plan(), 1 / bucket, 1, 1, first};
  if (things <= few) return grid;
  grid.columns = static_cast<int>((cell.max.x - cell.min.x) / bucket) + 1;
  grid.rows = static_cast<int>((cell.max.y - cell.min.y) / bucket) + 1;
  return grid;
}

/// Gives each cell a grid, with a spare bucket after it, and returns how many buckets that makes.
template <class Count>
int lay_grids(const Level& level, float bucket, Count things_in, std::vector<Grid>& grids) {
  int buckets = 0;
  grids.clear();
  grids.reserve(level.cells.size());
  for (std::size_t cell = 0; cell < level.cells.size(); ++cell) {
    grids.push_back(grid_over(level.cells[cell], bucket, things_in(cell), buckets));
    buckets += grids.back().columns * grids.back().rows + 1;
  }
  return buckets;
}

void index_obstacles(Level& level) {
  LevelIndex& index = level.index;
  const auto count_in = [&](std::size_t cell) { return level.cells[cell].obstacles.count; };
  std::vector<int>& starts = index.obstacle_starts;
  starts.assign(lay_grids(level, obstacle_bucket, count_in, index.obstacle_grids) + 2, 0);

  // A counting sort. Counts go two places on, so that filling leaves each bucket's start in place.
  std::vector<int> buckets(level.obstacles.size());
  for (std::size_t cell = 0; cell < level.cells.size(); ++cell) {
    const Grid grid = index.obstacle_grids[cell];
    const Slice own = level.cells[cell].obstacles;
    for (int i = own.first; i < own.first + own.count; ++i) {
      const Vec2 at = level.obstacles[i].at;
      buckets[i] = grid.at(grid.row(at.y), grid.column(at.x));
      ++starts[buckets[i] + 2];
    }
    starts[grid.at(grid.rows, 0) + 2] = obstacle_lanes;
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  index.obstacle_x.assign(starts.back(), 0);
  index.obstacle_y.assign(starts.back(), far_away);
  index.obstacle_radius.assign(starts.back(), 0);
  float largest = 0;
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    const int slot = starts[buckets[i] + 1]++;
    const Circle obstacle = level.obstacles[i];
    index.obstacle_x[slot] = obstacle.at.x;
    index.obstacle_y[slot] = obstacle.at.y;
    index.obstacle_radius[slot] = obstacle.radius;
    largest = std::max(largest, obstacle.radius);
  }
  index.largest_obstacle = largest;
  for (const Grid& grid : index.obstacle_grids) starts[grid.at(grid.rows, 0) + 1] += obstacle_lanes;
}

void index_ground(Level& level) {
  LevelIndex& index = level.index;
  // In a room a strip only says which spot is nearest, however far off, so all share one bucket.
  const auto count_in = [&](std::size_t cell) { return level.cells[cell].walled ? 0 : few + 1; };
  std::vector<int>& starts = index.ground_starts;
  starts.assign(lay_grids(level, ground_bucket, count_in, index.ground_grids) + 2, 0);

  const auto for_each_bucket = [&](auto visit) {
    for (const Strip& strip : level.strips) {
      if (strip.portal != none) continue;
      const Place from = level.spots[strip.from].place;
      const Vec2 a = from.at;
      const Vec2 b = level.spots[strip.to].place.at;
      const float size = squared(b - a);
      const Ground ground{a, b - a, size > 0 ? 1 / size : 0, strip.radius, strip.from, strip.to};
      const Grid& grid = index.ground_grids[from.cell];
      const float reach = strip.radius + longest_step;
      const int last_row = grid.row(std::max(a.y, b.y) + reach);
      const int first_column = grid.column(std::min(a.x, b.x) - reach);
      const int last_column = grid.column(std::max(a.x, b.x) + reach);
      for (int row = grid.row(std::min(a.y, b.y) - reach); row <= last_row; ++row) {
        for (int column = first_column; column <= last_column; ++column)
          visit(grid.at(row, column), ground);
      }
    }
  };
  for_each_bucket([&](int bucket, const Ground&) { ++starts[bucket + 2]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  index.ground.resize(starts.back());
  for_each_bucket(
      [&](int bucket, const Ground& ground) { index.ground[starts[bucket + 1]++] = ground; });
}

float gap(float low_a, float high_a, float low_b, float high_b) {
  return std::max({0.0F, low_a - high_b, low_b - high_a});
}

bool within_reach(const Section& a, const Section& b) {
  const float x = gap(a.min.x, a.max.x, b.min.x, b.max.x);
  const float y = gap(a.min.y, a.max.y, b.min.y, b.max.y);
  // A floor hides what is beyond it, so height counts for more.
  constexpr float height_weight = 6;
  const float z = gap(a.min.z, a.max.z, b.min.z, b.max.z) * height_weight;
  return x * x + y * y + z * z <= section_reach * section_reach;
}

void index_sections(Level& level) {
  LevelIndex& index = level.index;
  const int count = static_cast<int>(level.sections.size());
  std::vector<int> by_west(count);
  std::iota(by_west.begin(), by_west.end(), 0);
  std::ranges::sort(by_west, {}, [&](int i) { return std::pair(level.sections[i].min.x, i); });
  std::vector<std::pair<int, int>> pairs;
  for (int i = 0; i < count; ++i) {
    const Section& a = level.sections[by_west[i]];
    for (int j = i; j < count && level.sections[by_west[j]].min.x <= a.max.x + section_reach; ++j) {
      if (!within_reach(a, level.sections[by_west[j]])) continue;
      if (pairs.size() > limits::section_pairs) {
        throw InputError(
            "the level has too many waypoints or tiles too close together: more than " +
            std::to_string(limits::section_pairs) + " pairs within 40 m");
      }
      pairs.emplace_back(by_west[i], by_west[j]);
      if (i != j) pairs.emplace_back(by_west[j], by_west[i]);
    }
  }
  // Grouping by the second and then by the first sorts the pairs.
  std::vector<Slice> by_second;
  std::vector<int> firsts;
  group(count, pairs, by_second, firsts);
  pairs.clear();
  for (int second = 0; second < count; ++second) {
    for (const int first : by_second[second].of(firsts)) pairs.emplace_back(first, second);
  }
  group(count, pairs, index.section_nearby, index.nearby);

  index.section_barrows.assign(count, {});
  for (int i = static_cast<int>(level.barrows.size()) - 1; i >= 0; --i) {
    Slice& slice = index.section_barrows[level.barrows[i].section];
    slice = {i, slice.count + 1};
  }
}

}  // namespace

void index_level(Level& level) {
  index_obstacles(level);
  index_ground(level);
  if (level.index.spot_ways.empty()) index_network(level);
  index_sections(level);
}

int section_at(const Level& level, Place place) {
  const Grid& grid = level.index.ground_grids[place.cell];
  const int row = grid.row(place.at.y);
  const int column = grid.column(place.at.x);
  float least = far_away;
  int spot = level.start;
  float searched = 0;
  for (int ring = 1; least > searched && ring < 4 * std::max(grid.rows, grid.columns); ring *= 2) {
    searched = static_cast<float>(ring) * ground_bucket;
    for (int r = std::max(0, row - ring); r <= std::min(grid.rows - 1, row + ring); ++r) {
      const int first = level.index.ground_starts[grid.at(r, std::max(0, column - ring))];
      const int last =
          level.index.ground_starts[grid.at(r, std::min(grid.columns - 1, column + ring)) + 1];
      for (int i = first; i < last; ++i) {
        const Ground& ground = level.index.ground[i];
        const float apart = distance(place.at, ground.from + ground.along * 0.5F);
        if (apart >= least) continue;
        least = apart;
        spot = ground.to_spot;
      }
    }
  }
  return level.spots[spot].section;
}

}  // namespace wieven
