#include "sim/runs/states.hpp"

#include <limits>

namespace wieven {

namespace {

template <class G, class Visit>
void visit_game(G& game, Visit visit) {
  auto& player = game.player;
  visit("tick", game.tick);
  visit("outcome", game.outcome);
  visit("cell", player.body.place.cell);
  visit("x", player.body.place.at.x);
  visit("y", player.body.place.at.y);
  visit("spot", player.body.spot);
  visit("yaw", player.yaw);
  visit("facing_x", player.facing.x);
  visit("facing_y", player.facing.y);
  visit("pitch", player.pitch);
  visit("moved", player.moved);
  visit("health", player.health);
  visit("stamina", player.stamina);
  visit("winded", player.winded);
  visit("sprinting", player.sprinting);
  visit("lit", player.lit);
  visit("map", player.map);
  visit("winding_up", player.winding_up);
  visit("shot_from", player.shot_cooldown.from);
  visit("shot_until", player.shot_cooldown.until);
  visit("wind_up_from", player.wind_up.from);
  visit("wind_up_until", player.wind_up.until);
  visit("flashbang_from", player.flashbang_cooldown.from);
  visit("flashbang_until", player.flashbang_cooldown.until);
  visit("darkness_from", player.darkness.from);
  visit("darkness_until", player.darkness.until);
  visit("section", game.journey.section);
  visit("progress", game.journey.progress);
  visit("astray", game.journey.astray);
  visit("wound", game.wound);
  visit("seen", game.perceived.seen_count);
  visit("whisper", game.perceived.whisper);
  visit("tension", game.tension.value);
  visit("phase", game.director.phase);
  visit("gauge", game.director.gauge);
}

template <class W, class Number, class Visit>
void visit_wief(Number& tick, Number& slot, W& wief, Visit visit) {
  visit("tick", tick);
  visit("slot", slot);
  visit("state", wief.state);
  visit("decoy", wief.decoy);
  visit("cell", wief.place.cell);
  visit("x", wief.place.at.x);
  visit("y", wief.place.at.y);
  visit("heading_x", wief.heading.x);
  visit("heading_y", wief.heading.y);
  visit("health", wief.health);
  visit("since", wief.since);
  visit("until", wief.until);
  visit("apart", wief.apart);
  visit("seen", wief.seen);
  visit("in_beam", wief.in_beam);
}

template <class T>
float number_of(T value) {
  if constexpr (std::is_enum_v<T>) {
    return static_cast<float>(static_cast<int>(value));
  } else {
    return static_cast<float>(value);
  }
}

/// Visits every number of a game, in the order of the sheets.
template <class GameVisit, class WiefVisit>
void visit_all(const Game& game, GameVisit of_game, WiefVisit of_wief) {
  visit_game(game, of_game);
  for (const int slot : game.slots()) visit_wief(game.tick, slot, game.wieven[slot], of_wief);
}

/// Sets each field from the column of its name in one row, within what the field can hold.
class RowReader {
 public:
  RowReader(const Sheet& sheet, std::size_t row)
      : names_(&sheet.names), row_(&sheet.values[row * sheet.names.size()]) {}

  template <class T>
  void operator()(std::string_view name, T& field) {
    if (column_ >= names_->size() || (*names_)[column_] != name)
      column_ = std::ranges::find(*names_, name) - names_->begin();
    if (column_ == names_->size()) return;
    const float value = row_[column_++];
    if constexpr (std::is_enum_v<T>) {
      field = static_cast<T>(static_cast<int>(std::clamp<float>(value, 0, count_of<T> - 1)));
    } else if constexpr (std::is_same_v<T, bool>) {
      field = value != 0;
    } else {
      constexpr float most = 0x1p30F;
      field = static_cast<T>(
          std::clamp(value, std::max(static_cast<float>(std::numeric_limits<T>::lowest()), -most),
                     std::min(static_cast<float>(std::numeric_limits<T>::max()), most)));
    }
  }

 private:
  const std::vector<std::string>* names_;
  const float* row_;
  std::size_t column_ = 0;
};

struct WiefRow {
  int tick = 0;
  int slot = 0;
  Wief wief;
};

WiefRow wief_row(const Sheet& sheet, std::size_t row) {
  WiefRow found;
  visit_wief(found.tick, found.slot, found.wief, RowReader(sheet, row));
  return found;
}

}  // namespace

States::States() {
  Game example;
  example.present = 1;
  const auto name_in = [](Sheet& sheet) {
    return [&sheet](const char* name, auto) { sheet.names.emplace_back(name); };
  };
  visit_all(example, name_in(game), name_in(wieven));
}

void States::add(const Game& now) {
  const auto add_to = [](Sheet& sheet) {
    return [&sheet](const char*, auto value) { sheet.values.push_back(number_of(value)); };
  };
  visit_all(now, add_to(game), add_to(wieven));
}

void States::restore(int tick, Game& into) const {
  visit_game(into, RowReader(game, tick));
  into.journey.spot = into.player.body.spot;
  std::size_t row = 0;
  for (std::size_t after = wieven.rows(); row < after;) {
    const std::size_t middle = (row + after) / 2;
    if (wief_row(wieven, middle).tick < tick) {
      row = middle + 1;
    } else {
      after = middle;
    }
  }
  for (; row < wieven.rows(); ++row) {
    const WiefRow found = wief_row(wieven, row);
    if (found.tick != tick) break;
    into.wieven[found.slot] = found.wief;
    into.present |= 1U << found.slot;
    if (found.wief.seen) into.perceived.seen |= 1U << found.slot;
  }
}

bool States::fit(const Level& level) const {
  const auto in = [](int index, auto count) {
    return index >= 0 && index < static_cast<int>(count);
  };
  const auto is_place = [&](Place place) {
    return in(place.cell, level.cells.size()) && length(place.at) < 4 * limits::extent;
  };
  for (const Sheet* sheet : {&game, &wieven}) {
    if (sheet->names.empty() || sheet->values.size() % sheet->names.size() != 0) return false;
  }
  Game state;
  for (std::size_t row = 0; row < game.rows(); ++row) {
    visit_game(state, RowReader(game, row));
    if (state.tick != static_cast<int>(row) || !is_place(state.player.body.place) ||
        !in(state.player.body.spot, level.spots.size()) ||
        !in(state.journey.section, level.sections.size())) {
      return false;
    }
  }
  for (std::size_t row = 0; row < wieven.rows(); ++row) {
    const WiefRow found = wief_row(wieven, row);
    if (!in(found.slot, wief_slots) || !is_place(found.wief.place)) return false;
  }
  return game.rows() > 0;
}

std::uint64_t state_hash(const Game& game) {
  std::uint64_t hash = combine(game.director.chance.state, game.wieven_chance.state);
  const auto mix = [&](const char*, auto value) {
    hash = combine(hash, std::bit_cast<std::uint32_t>(number_of(value)));
  };
  visit_all(game, mix, mix);
  return hash;
}

}  // namespace wieven
