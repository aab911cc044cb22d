#include "core/level/level_file.hpp"
#include "core/level/place_json.hpp"
#include "sim/runs/replay.hpp"

namespace wieven {

template <class Archive>
void fields(Archive& a, Sheet& sheet) {
  a("names", sheet.names, "Of the columns.");
  a("values", sheet.values, "Row after row.");
}

template <class Archive>
void fields(Archive& a, Event& event) {
  a("tick", event.tick, "");
  a("kind", event.kind, "");
  a("subject", event.subject, "");
  a("value", event.value, "");
  fields(a, event.place);
}

template <class Archive>
void fields(Archive& a, RunRecord& r) {
  a("run", r.run, "");
  a("level_seed", r.level_seed, "");
  a("outcome", r.outcome, "");
  a("cause", r.cause, "");
  a("end", r.end, "");
  for (const auto& [name, number] :
       std::initializer_list<std::pair<const char*, int*>>{{"ticks", &r.ticks},
                                                           {"shots", &r.shots},
                                                           {"hits", &r.hits},
                                                           {"banished", &r.banished},
                                                           {"flashbangs", &r.flashbangs},
                                                           {"wrong_turns", &r.wrong_turns},
                                                           {"sightings", &r.sightings},
                                                           {"near_misses", &r.near_misses},
                                                           {"map_ticks", &r.map_ticks},
                                                           {"lit_ticks", &r.lit_ticks},
                                                           {"sprint_ticks", &r.sprint_ticks},
                                                           {"peaks", &r.peaks},
                                                           {"rests", &r.rests},
                                                           {"first_peak", &r.first_peak},
                                                           {"last_peak", &r.last_peak},
                                                           {"first_rest", &r.first_rest},
                                                           {"last_rest", &r.last_rest},
                                                           {"first_sighting", &r.first_sighting},
                                                           {"longest_lull", &r.longest_lull},
                                                           {"longest_stress", &r.longest_stress},
                                                           {"section", &r.section}}) {
    a(name, *number, "");
  }
  for (const auto& [name, number] : std::initializer_list<std::pair<const char*, float*>>{
           {"damage", &r.damage},
           {"walked", &r.walked},
           {"tension_mean", &r.tension_mean},
           {"tension_peak", &r.tension_peak},
           {"curve_distance", &r.curve_distance},
           {"progress", &r.progress},
           {"escalating", &r.shapes.escalating},
           {"rise_and_fall", &r.shapes.rise_and_fall},
           {"surprise", &r.shapes.surprise},
           {"resting_point", &r.shapes.resting_point},
           {"cliffhanger", &r.shapes.cliffhanger},
           {"denouement", &r.shapes.denouement}}) {
    a(name, *number, "");
  }
}

namespace {

constexpr const char* format_name = "wieven-replay";

/// Inputs by column, which is a fifth of the size of an object for each.
struct InputColumns {
  std::vector<std::int8_t> forward, left, pitch;
  std::vector<std::int16_t> turn;
  std::vector<std::uint8_t> buttons;
};

constexpr std::array button_bits{&Input::sprint, &Input::light, &Input::map, &Input::fire,
                                 &Input::flashbang};

struct ReplayFile {
  Replay& replay;
  InputColumns inputs;
  std::string format = format_name;
  int version = replay_format_version;
};

template <class Archive>
void fields(Archive& a, ReplayFile& file) {
  Replay& replay = file.replay;
  a("format", file.format, "");
  a("version", file.version, "");
  a("rules_version", replay.made_under, "");
  a("player", replay.player, "");
  a("seed", replay.seed, "");
  a("start_section", replay.start_section, "");
  a("hash", replay.hash, "");
  a("record", replay.record, "");
  a("marks", replay.marks, "");
  a("events", replay.events, "");
  a("forward", file.inputs.forward, "");
  a("left", file.inputs.left, "");
  a("turn", file.inputs.turn, "");
  a("pitch", file.inputs.pitch, "");
  a("buttons", file.inputs.buttons, "Bits from the lowest: sprint, light, map, fire, flashbang.");
  a("game", replay.states.game, "");
  a("wieven", replay.states.wieven, "");
}

bool is_sound(const Event& event, const Replay& replay) {
  const Level& level = *replay.level;
  const auto below = [&](std::size_t count) {
    return event.subject >= 0 && event.subject < static_cast<int>(count);
  };
  if (event.tick < 0 || event.tick > replay.last_tick()) return false;
  if (event.place.cell < 0 || event.place.cell >= std::ssize(level.cells)) return false;
  using enum EventKind;
  if (event.kind >= rising && event.kind <= strike) return below(wief_slots);
  switch (event.kind) {
    case section_enabled:
    case section_dropped: return below(level.sections.size());
    case pickup: return below(level.pickups.size());
    case unlocked: return below(level.lock_keys.size());
    case scare: return below(level.layout.world->areas.size());
    case phase: return below(count_of<Phase>);
    case ended: return below(count_of<Outcome>);
    default: return true;
  }
}

void unpack(const InputColumns& columns, Replay& replay) {
  const auto count = static_cast<std::size_t>(replay.last_tick());
  for (const std::size_t size : {columns.forward.size(), columns.left.size(), columns.turn.size(),
                                 columns.pitch.size(), columns.buttons.size()}) {
    if (size != count) throw archive::Fault{"inputs", "must have one value for each tick"};
  }
  for (std::size_t i = 0; i < count; ++i) {
    Input& input = replay.inputs.emplace_back(
        Input{columns.forward[i], columns.left[i], columns.turn[i], columns.pitch[i]});
    for (std::size_t bit = 0; bit < button_bits.size(); ++bit)
      input.*button_bits[bit] = ((columns.buttons[i] >> bit) & 1) != 0;
  }
}

}  // namespace

std::string write_replay(const Replay& replay) {
  ReplayFile file{const_cast<Replay&>(replay)};
  for (const Input& input : replay.inputs) {
    file.inputs.forward.push_back(input.forward);
    file.inputs.left.push_back(input.left);
    file.inputs.turn.push_back(input.turn);
    file.inputs.pitch.push_back(input.pitch);
    std::uint8_t& buttons = file.inputs.buttons.emplace_back();
    for (std::size_t bit = 0; bit < button_bits.size(); ++bit)
      buttons |= (input.*button_bits[bit] ? 1 : 0) << bit;
  }
  Json json = archive::write(file);
  // The scenario is the one that was played, which need not be the one that made the level.
  json["level"] = level_to_json(*replay.level, replay.scenario.complete_toml());
  std::string text = json.dump() + "\n";
  if (text.size() > limits::level_bytes)
    throw InputError("the run is too long to store: its file could not be opened again");
  return text;
}

Replay read_replay(std::string_view text, const std::string& file) {
  const Json json = archive::open(text, file, format_name, replay_format_version);
  return archive::naming_file(file, [&] {
    if (!json.contains("level")) throw archive::Fault{"level", "is missing"};
    StoredLevel stored = level_from_json(json["level"]);
    Replay replay{Scenario::parse(stored.scenario, file),
                  std::make_shared<const Level>(std::move(stored.level))};
    ReplayFile parts{replay};
    archive::read(json, parts);
    if (!replay.states.fit(*replay.level))
      throw archive::Fault{"game", "or wieven has states that do not fit the level"};
    if (replay.start_section < none || replay.start_section >= std::ssize(replay.level->sections)) {
      throw archive::Fault{"start_section", "is not a section of the level"};
    }
    if (!std::ranges::is_sorted(replay.events, {}, &Event::tick) ||
        !std::ranges::all_of(replay.events,
                             [&](const Event& event) { return is_sound(event, replay); })) {
      throw archive::Fault{"events", "are out of order, or do not fit the level"};
    }
    unpack(parts.inputs, replay);
    return replay;
  });
}

}  // namespace wieven
