#include "core/tiles/loops.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/tiles/site.hpp"

namespace wieven::tiling {

namespace {

constexpr std::size_t most_spans = 40'000;
constexpr int most_span_steps = 1'000'000;
constexpr int steps_per_target = 100;
constexpr std::size_t most_tiles_near = 256;

/// Door `to` as seen from a door `from` that is moved to the origin and turned to face east.
Gate seen_from(const Gate& from, const Gate& to) {
  const int turns = turns_between(from.facing, Facing::east);
  return {turned(to.at - from.at, turns), turned(to.facing, turns), to.socket};
}

/// A rare clash of keys only misleads the search, which checks each step for itself.
std::uint64_t span_key(int socket, const Gate& to) {
  const auto pack = [](int a, int b) {
    return std::uint64_t{static_cast<std::uint32_t>(a)} << 32 | static_cast<std::uint32_t>(b);
  };
  return scramble(pack(to.at.x, to.at.y) ^
                  pack(to.at.z * 4 + static_cast<int>(to.facing), socket << 16 | to.socket) *
                      golden_step);
}

bool meet(const Gate& a, const Gate& b) {
  return a.at == b.at && a.facing == opposite(b.facing) && a.socket == b.socket;
}

/// A way through one tile: in at a socket, and out at a door as seen from the door before it.
struct Crossing {
  int socket_in = 0;
  Gate out;
};

std::vector<Crossing> crossings_of(const TileSet& set) {
  std::set<int> types;
  for (const Archetype& archetype : set.archetypes)
    types.insert(archetype.branch_tiles.types.begin(), archetype.branch_tiles.types.end());
  std::vector<Crossing> crossings;
  std::set<std::uint64_t> known;
  for (const int index : types) {
    const TileType& type = set.types[index];
    if (type.most_in_all == 0 || type.weight * type.branch_weight == 0) continue;
    for (Doors entries = type.ways_in; entries != 0;) {
      const int entry = take_first(entries);
      Gate before = type.poses[0].gates[entry];
      before.facing = opposite(before.facing);
      for (Doors exits = type.ways_out & ~only(entry); exits != 0;) {
        const Gate out = seen_from(before, type.poses[0].gates[take_first(exits)]);
        if (known.insert(span_key(before.socket, out)).second)
          crossings.push_back({before.socket, out});
      }
    }
  }
  return crossings;
}

struct Near {
  int tile = 0;
  int tiles_between = 0;  ///< On the shortest walk, both ends included.
};

/// The tiles that a loop through `tile` could end at, nearest first.
std::vector<Near> tiles_near(Site& site, int tile) {
  std::vector<Near> found{{tile, 1}};
  for (std::size_t next = 0; next < found.size() && found.size() < most_tiles_near; ++next) {
    const Near here = found[next];
    if (here.tiles_between == site.set.flow.loop_size.high) break;
    ++site.steps;
    for (Doors doors = site.tiles[here.tile].used; doors != 0;) {
      const int beyond = site.beyond(here.tile, take_first(doors));
      if (std::ranges::find(found, beyond, &Near::tile) == found.end())
        found.push_back({beyond, here.tiles_between + 1});
    }
  }
  return found;
}

/// The search for one chain of tiles that ends at `target`.
struct Chain {
  Site& site;
  const Pool& pool;
  Opening target;
  Gate end;
  std::int64_t last_step = 0;

  bool could_span(const Gate& from, int tiles) const {
    return site.set.spans.within(span_key(from.socket, seen_from(from, end)), tiles);
  }

  /// Goes on from `from` with `tiles.low` to `tiles.high` more tiles.
  bool lead(Opening from, IntRange tiles) {
    const Gate start = site.gate(from);
    if (meet(start, end)) return tiles.low <= 0 && site.join(from, target);
    if (tiles.high <= 0) return false;
    constexpr float halfway = 0.5F;
    Lottery lottery(site.set, pool, halfway, false);
    for (int type = 0; site.steps < last_step && (type = lottery.draw(site.random)) != none;) {
      if (site.may_follow(from.tile, type) && lead_through(from, start, type, tiles)) return true;
    }
    return false;
  }

  bool lead_through(Opening from, const Gate& start, int index, IntRange tiles) {
    const TileType& type = site.set.types[index];
    const int count = site.size();
    for (Doors entries = type.ways_in; entries != 0;) {
      const int entry = take_any(entries, site.random);
      const auto turns = type.turns_to_meet(entry, start.facing);
      if (!turns || type.poses[0].gates[entry].socket != start.socket) continue;
      const std::vector<Gate>& gates = type.poses[*turns].gates;
      for (Doors exits = type.ways_out & ~only(entry); exits != 0 && site.steps < last_step;) {
        const int exit = take_first(exits);
        Gate out = gates[exit];
        out.at = out.at - gates[entry].at + start.at;
        ++site.steps;
        if (!could_span(out, tiles.high - 1)) continue;
        if (!site.place(from, index, entry, *turns, meet(out, end) ? target.tile : none)) continue;
        if (lead({count, exit}, {tiles.low - 1, tiles.high - 1})) return true;
        site.take_back_to(count);
      }
    }
    return false;
  }
};

}  // namespace

Spans measure_spans(const TileSet& set) {
  const std::vector<Crossing> crossings = crossings_of(set);
  Spans spans;
  std::vector<Crossing> chains;  // Breadth first, each grown at its beginning.
  const auto add = [&](const Crossing& chain, int tiles) {
    if (spans.add(span_key(chain.socket_in, chain.out), tiles)) chains.push_back(chain);
  };
  for (int socket = 0; socket < std::ssize(set.sockets); ++socket)
    add({socket, {{}, Facing::west, socket}}, 0);
  int steps = 0;
  std::size_t next = 0;
  for (int tiles = 1; tiles <= set.flow.loop_tiles; ++tiles) {
    for (const std::size_t last = chains.size(); next < last; ++next) {
      const Crossing rest = chains[next];
      for (const Crossing& first : crossings) {
        if (++steps > most_span_steps || spans.size() >= most_spans) return spans;
        if (first.out.socket != rest.socket_in) continue;
        const int turns = static_cast<int>(first.out.facing);
        add({first.socket_in,
             {first.out.at + turned(rest.out.at, turns), turned(rest.out.facing, turns),
              rest.out.socket}},
            tiles);
      }
    }
  }
  return spans;
}

bool close_loop(Site& site, int tile, const Pool& pool) {
  if (site.spare_doors(tile) == 0) return false;
  const Flow& flow = site.set.flow;
  std::vector<Near> others = tiles_near(site, tile);
  others.erase(others.begin());
  while (!others.empty() && !site.spent()) {
    const Near other = take_any_of(others, site.random);
    const IntRange tiles{flow.loop_size.low - other.tiles_between,
                         std::min(flow.loop_tiles, flow.loop_size.high - other.tiles_between)};
    if (tiles.low > tiles.high) continue;
    for (Doors targets = site.spare_doors(other.tile); targets != 0;) {
      const Opening target{other.tile, take_first(targets)};
      Chain chain{site, pool, target, site.gate(target)};
      for (Doors doors = site.spare_doors(tile); doors != 0;) {
        const Opening from{tile, take_any(doors, site.random)};
        chain.last_step = ++site.steps + steps_per_target;
        if (chain.could_span(site.gate(from), tiles.high) && chain.lead(from, tiles)) return true;
      }
    }
  }
  return false;
}

void join_by_chance(Site& site) {
  std::map<std::tuple<int, int, int>, Opening> waiting;
  for (int tile = 0; tile < site.size(); ++tile) {
    for (Doors doors = site.spare_doors(tile); doors != 0; ++site.steps) {
      const Opening here{tile, take_first(doors)};
      const Gate gate = site.gate(here);
      const auto [there, first] = waiting.try_emplace({gate.at.x, gate.at.y, gate.at.z}, here);
      if (first || !meet(gate, site.gate(there->second))) continue;
      bool neighbours = false;
      for (Doors used = site.tiles[tile].used; used != 0;)
        neighbours |= site.beyond(tile, take_first(used)) == there->second.tile;
      if (!neighbours && site.random.chance(site.set.flow.join_chance))
        site.join(here, there->second);
    }
  }
}

}  // namespace wieven::tiling
