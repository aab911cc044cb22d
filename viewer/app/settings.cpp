#include "viewer/app/settings.hpp"

#include <utility>

#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "viewer/app/window.hpp"

namespace wieven::viewer {

namespace {

const Table<Preferences>& preference_parameters() {
  using P = Preferences;
  static const Table<P> table{
      parameter(&P::brightness, "brightness", 1.0, {0.5, 3}, "×", "Brightness"),
      parameter(&P::field_of_view, "field_of_view", 100.0, {60, 120}, "°", "Field of view"),
      parameter(&P::sensitivity, "sensitivity", 1.0, {0.1, 5}, "×", "Mouse sensitivity"),
      parameter(&P::volume, "volume", 0.8, {0, 1}, "", "Volume"),
      parameter(&P::invert, "invert", false, "Invert the mouse"),
      parameter(&P::soften_flashes, "soften_flashes", false, "Soften flashes"),
      parameter(&P::head_bob, "head_bob", true, "Head bob"),
      parameter(&P::quality, "quality", "normal", "Quality, from the next start"),
  };
  return table;
}

const Table<Preferences>& key_parameters() {
  static const Table<Preferences> table = [] {
    // By action.
    constexpr std::pair<const char*, const char*> keys[count_of<Action>]{
        {"W", "Forward"},
        {"S", "Back"},
        {"A", "Step left"},
        {"D", "Step right"},
        {"Left", "Turn left"},
        {"Right", "Turn right"},
        {"Left Shift", "Sprint"},
        {"F", "Light on or off"},
        {"Space", "Hold up the map"},
        {"Mouse Left", "Fire the light"},
        {"Mouse Right", "Flashbang"},
        {"M", "Mark this moment"},
        {"O", "Overlay"},
        {"C", "Free camera"},
        {"P", "Pause"},
        {"-", "Slower"},
        {"=", "Faster"},
        {",", "Rewind"},
        {".", "Skip ahead"},
        {"R", "Restart"},
        {"N", "Next seed"}};
    Table<Preferences> rows;
    for (int i = 0; i < count_of<Action>; ++i) {
      rows.push_back({{std::string(names_of(Action{})[i]),
                       Node(keys[i].first),
                       {},
                       "",
                       keys[i].second,
                       Parameter::Kind::text},
                      [i](Preferences& target, const Node& key) { target.keys[i] = key.text; }});
    }
    return rows;
  }();
  return table;
}

std::string key_address(int action) { return "keys." + std::string(names_of(Action{})[action]); }

}  // namespace

Settings::Settings(std::filesystem::path file) : file_(std::move(file)) {
  if (std::error_code ignored; std::filesystem::exists(file_, ignored))
    written_ = parse_toml(read_file(file_, limits::scenario_bytes), file_.string());
  read();
}

void Settings::read() {
  Reading reading(written_, file_.string());
  const Reader root(reading);
  root.read(preference_parameters(), preferences_);
  const Reader keys = root.section("keys");
  if (keys.read(key_parameters(), preferences_)) {
    for (int i = 0; i < count_of<Action>; ++i) {
      std::string& key = preferences_.keys[i];
      const std::string known = key_named(key);
      if (known.empty())
        keys.problem(std::string(names_of(Action{})[i]), "names no key that can be bound: " + key);
      key = known;
    }
  }
  rows_ = reading.finish();
}

void Settings::set(const std::string& address, Node value) {
  set_at(written_, address, std::move(value));
  changed_ = true;
  read();
}

void Settings::bind(Action action, const std::string& key) {
  const std::string old = preferences_.key(action);
  for (int i = 0; i < count_of<Action>; ++i) {
    if (preferences_.keys[i] == key) set(key_address(i), old);
  }
  set(key_address(static_cast<int>(action)), key);
}

void Settings::reset() {
  written_ = {};
  changed_ = true;
  read();
}

void Settings::save() {
  if (!std::exchange(changed_, false)) return;
  std::filesystem::create_directories(std::filesystem::absolute(file_).parent_path());
  write_file(file_, to_toml(written_));
}

std::filesystem::path user_folder(const char* variable, const char* in_home) {
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && *chosen != '\0') return std::filesystem::path(chosen) / "wieven";
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : ".") / in_home / "wieven";
}

}  // namespace wieven::viewer
