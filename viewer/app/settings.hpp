// A person's own preferences, kept in a TOML file. No rule reads them.
#pragma once

#include <filesystem>

#include "core/parameters/reader.hpp"

namespace wieven::viewer {

enum class Action : std::uint8_t {
  forward,
  back,
  left,
  right,
  turn_left,
  turn_right,
  sprint,
  light,
  map,
  fire,
  flashbang,
  mark,
  overlay,
  free_camera,
  pause,
  slower,
  faster,
  rewind,
  skip,
  restart,
  next_seed
};
constexpr auto names_of(Action) {
  return words("forward", "back", "left", "right", "turn_left", "turn_right", "sprint", "light",
               "map", "fire", "flashbang", "mark", "overlay", "free_camera", "pause", "slower",
               "faster", "rewind", "skip", "restart", "next_seed");
}

enum class Quality : std::uint8_t { low, normal, high };
constexpr auto names_of(Quality) { return words("low", "normal", "high"); }

struct Preferences {
  float brightness = 0;
  float field_of_view = 0;
  float sensitivity = 0;
  float volume = 0;
  bool invert = false;
  bool soften_flashes = false;
  bool head_bob = false;
  Quality quality = Quality::normal;
  std::array<std::string, count_of<Action>> keys;

  const std::string& key(Action action) const { return keys[static_cast<int>(action)]; }
};

class Settings {
 public:
  /// A file that is not there gives the defaults. Throws InputError for one that is wrong.
  explicit Settings(std::filesystem::path file);

  const Preferences* operator->() const { return &preferences_; }
  const Preferences& operator*() const { return preferences_; }
  const std::vector<Setting>& rows() const { return rows_; }

  void set(const std::string& address, Node value);
  /// An action that had this key gets the other's old one.
  void bind(Action action, const std::string& key);
  void reset();
  /// Writes the file, if anything has changed.
  void save();

 private:
  void read();

  std::filesystem::path file_;
  Node written_;
  Preferences preferences_;
  std::vector<Setting> rows_;
  bool changed_ = false;
};

/// Wieven's folder under an XDG variable, or else under `in_home`.
std::filesystem::path user_folder(const char* variable, const char* in_home);

}  // namespace wieven::viewer
