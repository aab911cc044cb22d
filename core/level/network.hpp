// The walking network of a Level: its spots and the ways between them.
#pragma once

#include <utility>
#include <vector>

#include "core/level/level.hpp"

namespace wieven {

/// Fills the ways, loops, distances to the exit and pickups of `level.index`.
void index_network(Level& level);

/// Groups (owner, value) pairs by owner, keeping their order.
template <class T>
void group(int owners, const std::vector<std::pair<int, T>>& pairs, std::vector<Slice>& slices,
           std::vector<T>& values) {
  slices.assign(owners, {});
  for (const auto& pair : pairs) ++slices[pair.first].count;
  int total = 0;
  for (Slice& slice : slices) {
    slice.first = total;
    total += std::exchange(slice.count, 0);
  }
  values.resize(total);
  for (const auto& [owner, value] : pairs)
    values[slices[owner].first + slices[owner].count++] = value;
}

}  // namespace wieven
