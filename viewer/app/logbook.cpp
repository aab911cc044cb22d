#include "viewer/app/logbook.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "core/base/errors.hpp"
#include "core/base/files.hpp"
#include "viewer/app/settings.hpp"

namespace wieven::viewer {

namespace fs = std::filesystem;
using Line = nlohmann::ordered_json;

namespace {

constexpr double milliseconds = 1000;
constexpr double slow_share = 0.95;

void print(const std::string& line) {
  fmt::print("{}\n", line);
  std::fflush(stdout);
}

void print(const Line& line) { print(line.dump(-1, ' ', false, Line::error_handler_t::replace)); }

void check_writable(const std::string& file) {
  if (file.empty()) return;
  if (fs::is_directory(file)) throw InputError(file + ": this is a folder");
  if (access((fs::absolute(file).parent_path() / "").c_str(), W_OK) != 0)
    throw InputError(file + ": its folder is missing, or cannot be written to");
}

/// `wanted`, or if that holds something, the first of name-2, name-3 … that is free.
fs::path claim(const fs::path& wanted) {
  std::error_code ignored;
  if (fs::is_regular_file(wanted, ignored) && fs::is_empty(wanted, ignored)) return wanted;
  fs::path path = wanted;
  for (int number = 2;; ++number) {
    constexpr mode_t for_all = 0666;
    const int made = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, for_all);
    if (made >= 0) {
      close(made);
      return path;
    }
    if (errno != EEXIST) throw std::system_error(errno, std::generic_category(), path.string());
    path.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  }
}

}  // namespace

void complain(std::string message) {
  for (std::size_t at = message.find('\n'); at != std::string::npos; at = message.find('\n', at))
    message.replace(at, 1, at > 0 && message[at - 1] == ':' ? " " : "; ");
  fmt::print(stderr, "wieven-viewer: {}\n", message);
}

Logbook::Logbook(const Options& options) : options_(options) {
  for (const std::string& file : {options.record, options.screenshot, options.sound_file})
    check_writable(file);
}

void Logbook::count_frame(double wall, double processor) {
  frames_.push_back(wall);
  processor_ += processor;
}

std::string Logbook::save(const Replay& replay) {
  try {
    fs::path path = options_.record;
    if (path.empty()) {
      const fs::path folder = user_folder("XDG_DATA_HOME", ".local/share") / "runs";
      fs::create_directories(folder);
      path = folder / fmt::format("{:%Y%m%d-%H%M%S}-seed{}.json", fmt::gmtime(std::time(nullptr)),
                                  replay.seed);
    }
    path = claim(path);
    write_file(path, write_replay(replay));
    return path.string();
  } catch (const std::system_error& error) {
    complain(std::string("the run was not recorded: ") + error.what());
    failed_ = true;
    return "";
  }
}

void Logbook::close_run(Session& session) {
  const Replay& replay = session.replay();
  const bool played = session.live() && !options_.unattended();
  const bool keep = replay.last_tick() > 0 && (played || !options_.record.empty());
  const std::string file = keep ? save(replay) : "";
  const std::string_view outcome = name_of(session.game().outcome);
  Line line{{"player", replay.player},
            {"seed", replay.seed},
            {"outcome", outcome},
            {"ticks", session.game().tick},
            {"hash", replay.hash},
            {"marks", replay.marks},
            {"recording", file.empty() ? Line() : Line(file)},
            {"frames", frames_.size()}};
  if (!frames_.empty()) {
    std::ranges::sort(frames_);
    const double each = milliseconds / static_cast<double>(frames_.size());
    line["frame_ms"] = std::reduce(frames_.begin(), frames_.end()) * each;
    line["slow_frame_ms"] =
        frames_[static_cast<std::size_t>(slow_share * frames_.size())] * milliseconds;
    line["processor_ms"] = processor_ * each;
  }
  frames_.clear();
  processor_ = 0;
  if (options_.json) return print(line);
  print(fmt::format("Seed {}: {} after {:.1f} s.{}", replay.seed,
                    session.game().over() ? outcome : "left", seconds(session.game().tick),
                    file.empty() ? "" : " Recorded in " + file));
}

void Logbook::trace(std::string_view screen, const Session& session, const Scene& scene,
                    const Shot& shot, glm::ivec2 size) const {
  const Game& game = session.game();
  const Player& player = game.player;
  Line wieven = Line::array();
  for (const int slot : game.slots()) {
    const Wief& wief = game.wieven[slot];
    wieven.push_back({{"slot", slot},
                      {"state", name_of(wief.state)},
                      {"apart", wief.apart},
                      {"left", cross(player.facing, unit(wief.place.at - player.at()))},
                      {"seen", wief.seen},
                      {"opacity", scene.haunting().opacity(slot)}});
  }
  const std::span<const int> enabled = game.enabled_sections();
  print(Line{{"screen", screen},
             {"seed", session.moment().replay.seed},
             {"tick", game.tick},
             {"speed", session.paused ? 0 : session.speed},
             {"x", player.at().x},
             {"y", player.at().y},
             {"yaw", heading_of(player.facing)},
             {"pitch", player.pitch},
             {"health", player.health},
             {"lit", player.lit},
             {"map", player.map},
             {"shot", player.shot_cooldown.progress(game.tick)},
             {"flashbang", player.flashbang_cooldown.progress(game.tick)},
             {"wieven", wieven},
             {"camera", {shot.eye.at.x, shot.eye.at.y, shot.eye.at.z}},
             {"size", {size.x, size.y}},
             {"enabled", std::vector(enabled.begin(), enabled.end())},
             {"in_scene", scene.scenery().sections()}});
}

}  // namespace wieven::viewer
