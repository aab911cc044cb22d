#include "core/tiles/site.hpp"

#include <algorithm>
#include <utility>

namespace wieven::tiling {

namespace {

constexpr int tests_per_step = 64;
constexpr int storeys_per_cell = 8;
/// The longest row is a longest-path problem. Past so many steps, a row counts as too long.
constexpr int most_row_steps = 4096;
constexpr int row_steps_per_step = 8;
constexpr float last_resort = 1e-12F;  ///< The weight of a demanded tile that has none.

int shift_for(int size) { return static_cast<int>(std::bit_width(static_cast<unsigned>(size))); }

}  // namespace

Site::Site(const TileSet& tile_set, Seed seed)
    : set(tile_set), random(seed, Stream::tiles), padding_(millimetres(set.flow.padding)) {
  for (const TileType& type : set.types) {
    const Mm3 size = type.poses[0].size;
    largest_.x = largest_.y = std::max({largest_.x, size.x, size.y});
    largest_.z = std::max(largest_.z, size.z);
    most_doors_ = std::max(most_doors_, type.doors.size());
  }
  plan_shift_ = shift_for(largest_.x + padding_);
  height_shift_ = shift_for(largest_.z * storeys_per_cell);
  const Flow& flow = set.flow;
  const auto expected = static_cast<std::size_t>(
      std::min(limits::tiles, flow.main_path.high + flow.loops.high * flow.loop_tiles +
                                  flow.branches.high * set.archetypes[0].branch_depth.high));
  tiles.reserve(expected);
  older_.reserve(expected);
  beyond_.resize(expected * most_doors_);
  newest_.assign(std::bit_ceil(4 * expected), none);
  counts.by_type.assign(set.types.size(), 0);
}

Mm3 Site::cell_of(Mm3 p) const {
  // The ground floor lies in the middle of a cell, so a flat level looks in one layer only.
  return {p.x >> plan_shift_, p.y >> plan_shift_,
          (p.z + (1 << (height_shift_ - 1))) >> height_shift_};
}

std::size_t Site::bucket(int x, int y, int z) const {
  const auto wide = [](int v) { return static_cast<std::uint64_t>(v); };
  const std::uint64_t mixed = ((wide(z) * golden_step + wide(y)) * golden_step >> 40) + wide(x);
  return mixed & (newest_.size() - 1);
}

bool Site::has_room(const Box& box, int parent, int neighbour) {
  if (!holds(whole_world, box) || size() == limits::tiles) return reject(Rejection::bounds);
  const Box padded = widened(box, padding_);
  const Mm3 low = cell_of(padded.min - largest_);
  const Mm3 high = cell_of(padded.max);
  int tests = 0;
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        for (int other = newest_[bucket(x, y, z)]; other != none; other = older_[other]) {
          if (++tests % tests_per_step == 0) ++steps;
          if (!overlap(padded, tiles[other].box)) continue;
          if (overlap(box, tiles[other].box)) return reject(Rejection::overlap);
          if (other != parent && other != neighbour) return reject(Rejection::padding);
        }
      }
    }
  }
  if (set.confines.empty()) return true;
  const auto broken = trespass(set.confines, box, steps);
  return !broken || reject(*broken);
}

void Site::add(const Placed& tile) {
  const Mm3 cell = cell_of(tile.box.min);
  older_.push_back(std::exchange(newest_[bucket(cell.x, cell.y, cell.z)], size()));
  tiles.push_back(tile);
  if (beyond_.size() < tiles.size() * most_doors_) beyond_.resize(2 * tiles.size() * most_doors_);
  ++counts.by_type[tile.type];
}

void Site::connect(Opening opening, int tile) {
  tiles[opening.tile].used |= only(opening.door);
  beyond_[opening.tile * most_doors_ + opening.door] = tile;
}

bool Site::place_start(int type) {
  ++steps;
  if (set.types[type].most_in_all == 0) return reject(Rejection::repeat);
  const Mm3 corner = millimetres(set.flow.start_at);
  const Box box{corner, corner + set.types[type].poses[0].size};
  if (!has_room(box, none, none)) return false;
  add({.box = box, .type = type});
  return true;
}

/// The most tiles of one type on a walk that starts at `tile`, passes no tile twice, and is
/// followed by a second such walk from `then_from`, if that is a tile. It stops looking at
/// `enough`.
int Site::longest_row(int tile, int enough, int then_from) {
  if (enough <= 1 || ++row_steps_ > most_row_steps) return std::max(enough, 1);
  in_row_[tile] = 1;
  int rest = then_from == none ? 0 : longest_row(then_from, enough - 1, none);
  if (then_from != none) in_row_[then_from] = 1;
  for (Doors doors = tiles[tile].used; doors != 0 && rest + 1 < enough;) {
    const int next = beyond(tile, take_first(doors));
    if (tiles[next].type == tiles[tile].type && in_row_[next] == 0)
      rest = std::max(rest, longest_row(next, enough - 1, then_from));
  }
  in_row_[tile] = 0;
  return rest + 1;
}

bool Site::may_follow(int tile, int type) {
  ++steps;
  const TileType& next = set.types[type];
  if (counts.by_type[type] >= next.most_in_all) return reject(Rejection::repeat);
  if (!set.may_join(tiles[tile].type, type)) return reject(Rejection::tags);
  if (tiles[tile].type != type || counts.by_type[type] < next.most_in_row) return true;
  return row_fits(tile, none, next.most_in_row - 1);
}

bool Site::row_fits(int tile, int other, int most) {
  if (in_row_.size() < tiles.size()) in_row_.resize(tiles.capacity());
  row_steps_ = 0;
  const int longest = longest_row(tile, most + 1, other);
  if (other != none) in_row_[other] = 0;
  steps += row_steps_ / row_steps_per_step;
  return longest <= most || reject(Rejection::repeat);
}

bool Site::place(Opening from, int type, int entry, int turns, int neighbour) {
  ++steps;
  const Pose& pose = set.types[type].poses[turns];
  const Mm3 corner = gate(from).at - pose.gates[entry].at;
  const Box box{corner, corner + pose.size};
  if (!has_room(box, from.tile, neighbour)) return false;
  const int index = size();
  const int fork = counts.main_path == 0 ? index : tiles[from.tile].fork;
  add({.box = box, .type = type, .turns = turns, .entry = entry, .parent = from, .fork = fork});
  connect(from, index);
  connect({index, entry}, from.tile);
  return true;
}

bool Site::join(Opening from, Opening to) {
  const int type = tiles[from.tile].type;
  if (!set.may_join(type, tiles[to.tile].type)) return reject(Rejection::tags);
  const int most = set.types[type].most_in_row;
  if (tiles[to.tile].type == type && counts.by_type[type] > most &&
      !row_fits(from.tile, to.tile, most))
    return false;
  connect(from, to.tile);
  connect(to, from.tile);
  joins.push_back({from, to});
  for (int a = from.tile, b = to.tile; a != b; a = tiles[a].parent.tile) {
    if (a < b) std::swap(a, b);
    tiles[a].on_loop = true;
  }
  return true;
}

void Site::take_back_to(int count) {
  for (; size() > count; tiles.pop_back(), older_.pop_back()) {
    const Placed& tile = tiles.back();
    const Mm3 cell = cell_of(tile.box.min);
    newest_[bucket(cell.x, cell.y, cell.z)] = older_.back();
    if (tile.parent.tile != none) tiles[tile.parent.tile].used &= ~only(tile.parent.door);
    --counts.by_type[tile.type];
    ++counts.backtracks;
  }
}

void Site::clear() {
  const int backtracks = counts.backtracks;
  take_back_to(0);
  joins.clear();
  counts.backtracks = backtracks;
  counts.main_path = counts.branches = counts.dead_ends = counts.loops = counts.locks = 0;
}

Lottery::Lottery(const TileSet& set, const Pool& pool, float depth, bool main_path) {
  for (const int type : pool.types) {
    const float weight = set.types[type].weight_at(depth, main_path);
    if (weight > 0 || pool.demanded) tickets_.push_back({type, std::max(weight, last_resort)});
  }
}

int Lottery::draw(Random& random) {
  if (tickets_.empty()) return none;
  float total = 0;
  for (const Ticket& ticket : tickets_) total += ticket.weight;
  const float mark = random.share() * total;
  std::size_t drawn = 0;
  float sum = 0;
  for (std::size_t i = 0; i + 1 < tickets_.size(); ++i) {
    sum += tickets_[i].weight;
    drawn += sum <= mark ? 1 : 0;
  }
  const int type = std::exchange(tickets_[drawn], tickets_.back()).type;
  tickets_.pop_back();
  return type;
}

}  // namespace wieven::tiling
