#include "viewer/app/app.hpp"

#include <chrono>
#include <thread>

#include "viewer/app/controls.hpp"
#include "viewer/app/logbook.hpp"
#include "viewer/sound/soundscape.hpp"
#include "viewer/ui/hud.hpp"
#include "viewer/ui/menus.hpp"
#include "viewer/ui/review.hpp"
#include "viewer/ui/style.hpp"

namespace wieven::viewer {

namespace {

using Clock = std::chrono::steady_clock;

enum class Screen : std::uint8_t { title, playing, menu, ended, failed };
constexpr auto names_of(Screen) { return words("title", "playing", "menu", "ended", "failed"); }

// Seconds.
constexpr float longest_frame = 0.25F;  ///< After a longer stall the game slows rather than leaps.
constexpr float shortest_frame = 1 / 240.0F;
constexpr float settling = 10;  ///< Long enough for everything that eases to arrive.
constexpr int seek_step = ticks(5);

constexpr float slowest = 0.125F;
constexpr float fastest = 16;
constexpr float soft_flashes = 0.15F;
constexpr int layout_frames = 3;  ///< A panel finds its size in the frames before it shows.
// By quality.
constexpr std::array shadow_sizes{128, 384, 1024};
constexpr std::array samples{0, 0, 4};

/// A session, or why there is none.
struct Attempt {
  std::unique_ptr<Session> session;
  std::optional<GenerationError> failure;

  explicit Attempt(const Source& source) {
    try {
      session = std::make_unique<Session>(source);
    } catch (const GenerationError& error) {
      failure = error;
    }
  }
};

class App {
 public:
  App(const Options& options, Settings& settings, Logbook& logbook, Window& window, Source source)
      : options_(options),
        settings_(settings),
        logbook_(logbook),
        window_(window),
        source_(std::move(source)),
        stage_(window.handle(), options.size[0], options.size[1],
               shadow_sizes[static_cast<int>(settings->quality)],
               samples[static_cast<int>(settings->quality)]),
        sound_(options.sound_file, !options.unattended()),
        controls_(window, *settings),
        overlay_(options.overlay) {}

  void run(Attempt first) {
    begin(std::move(first));
    if (session_ && options_.at) seek(ticks(*options_.at));
    if (screen_ == Screen::title && (options_.at || options_.unattended()))
      screen_ = Screen::playing;
    try {
      if (options_.screenshot.empty() || options_.every > 0) loop();
      if (!options_.screenshot.empty()) take_screenshot();
    } catch (...) {
      close_run();
      throw;
    }
    close_run();
    save_settings();
    if (failure_) throw *failure_;
  }

 private:
  void loop() {
    draw(0);  // The first frame builds the scene and compiles the shaders.
    float elapsed = 0;
    while (!done_ && !(options_.unattended() && screen_ != Screen::playing)) {
      const Clock::time_point began = Clock::now();
      const std::clock_t processor = std::clock();
      draw(update(std::min(elapsed, longest_frame)));
      const auto taken = [&] { return std::chrono::duration<float>(Clock::now() - began).count(); };
      if (screen_ == Screen::playing)
        logbook_.count_frame(taken(),
                             static_cast<double>(std::clock() - processor) / CLOCKS_PER_SEC);
      if (!options_.unattended())
        std::this_thread::sleep_until(began + std::chrono::duration<float>(shortest_frame));
      elapsed = taken();
      done_ |= options_.until && session_ && session_->game().tick >= ticks(*options_.until);
    }
  }

  void take_screenshot() {
    follow_run();
    for (int i = 0; i < layout_frames; ++i) draw(0);
    draw(0, options_.screenshot);
  }

  void begin(Attempt attempt) {
    scene_.reset();
    session_ = std::move(attempt.session);
    failure_ = std::move(attempt.failure);
    free_camera_.reset();
    controls_.reset();
    closed_ = false;
    jumped_ = true;
    if (session_) scene_.emplace(stage_, *session_->game().level);
    screen_ = !session_ ? Screen::failed : session_->live() ? Screen::title : Screen::playing;
  }

  void switch_to(Source source) {
    close_run();
    source_ = std::move(source);
    begin(Attempt(source_));
  }

  void close_run() {
    if (session_ && !std::exchange(closed_, true)) logbook_.close_run(*session_);
  }

  void save_settings() {
    try {
      settings_.save();
    } catch (const std::system_error& error) {
      complain(std::string("the settings were not saved: ") + error.what());
    }
  }

  void seek(int tick) {
    session_->seek(tick, [&] { return controls_.idle(); });
    jumped_ = true;
  }

  void obey(const Choice& choice) {
    Source source = source_;
    switch (choice.command) {
      case Command::nothing: return;
      case Command::resume: screen_ = Screen::playing; return save_settings();
      case Command::quit: done_ = true; return;
      case Command::restart: return switch_to(source);
      case Command::next_seed: return switch_to(source.next());
      case Command::watch_again:
        source.replay = std::make_shared<Replay>(session_->replay());
        break;
      case Command::play_level:
        source.replay = nullptr;
        source.agent = choice.agent;
        source.section = choice.section;
        break;
    }
    switch_to(source);
  }

  void press(const std::string& key) {
    if (menus_.bind(key, settings_)) return;
    const auto is = [&](Action action) { return key == settings_->key(action); };
    if (screen_ == Screen::title) {
      screen_ = key == menu_key ? Screen::menu : Screen::playing;
      return;
    }
    if (key == menu_key) {
      if (screen_ == Screen::failed) return obey({Command::quit});
      if (screen_ == Screen::menu) return obey({Command::resume});
      screen_ = Screen::menu;
    }
    // These would cost a person their run if a stray finger could press them in play.
    if (screen_ != Screen::playing || !session_->live()) {
      if (is(Action::restart)) return obey({Command::restart});
      if (is(Action::next_seed)) return obey({Command::next_seed});
    }
    if (screen_ == Screen::playing || screen_ == Screen::ended) review(is);
  }

  void review(const std::function<bool(Action)>& is) {
    Session& session = *session_;
    if (is(Action::overlay)) overlay_ = !overlay_;
    if (is(Action::mark) && !closed_) session.mark();
    if (is(Action::free_camera))
      free_camera_ = free_camera_ ? std::nullopt : std::optional(shot_.eye);
    if (session.live()) {
      if (is(Action::pause)) screen_ = Screen::menu;
      return;
    }
    if (is(Action::pause)) session.paused = !session.paused;
    if (is(Action::slower)) session.speed = std::max(slowest, session.speed / 2);
    if (is(Action::faster)) session.speed = std::min(fastest, session.speed * 2);
    if (is(Action::rewind)) seek(session.game().tick - seek_step);
    if (is(Action::skip)) seek(session.game().tick + seek_step);
  }

  void follow_run() {
    if (screen_ != Screen::playing && screen_ != Screen::ended) return;
    screen_ = session_->over() ? Screen::ended : Screen::playing;
    if (session_->over() && session_->live()) close_run();
  }

  /// Returns the seconds of game time that passed.
  float update(float elapsed) {
    obey(std::exchange(choice_, {}));
    const bool was_playing = screen_ == Screen::playing;
    const Happenings now = window_.poll();
    done_ |= now.closed;
    if (now.resized) stage_.resize(now.resized->x, now.resized->y);
    for (const std::string& key : now.pressed) press(key);
    if (now.lost_focus && screen_ == Screen::playing && session_->live() && !options_.unattended())
      screen_ = Screen::menu;
    const bool playing = screen_ == Screen::playing;
    window_.capture_mouse(playing && !options_.unattended() && (session_->live() || free_camera_));
    if (!session_) return 0;

    if (playing && free_camera_) {
      controls_.fly(*free_camera_, now, elapsed);
    } else if (playing && was_playing && session_->live()) {
      controls_.gather(now, elapsed);
    }
    // A person's own game waits while they fly.
    const bool runs = playing && !session_->paused && !(free_camera_ && session_->live());
    const double due =
        options_.every > 0 ? options_.every : elapsed * session_->speed * ticks_per_second;
    const Events events = session_->advance(runs ? due : 0, [&] { return controls_.take_input(); });
    const auto passed = static_cast<float>(runs ? seconds(due) : 0);
    sound_.follow(session_->moment(), events, passed, settings_->volume);
    sound_.render(options_.every > 0 ? passed : elapsed);
    follow_run();
    return passed;
  }

  Gaze gaze() const {
    const Moment moment = session_->moment();
    Gaze gaze{heading_of(moment.now.player.facing) + controls_.turn_ahead(),
              controls_.pitch(),
              free_camera_,
              settings_->soften_flashes ? soft_flashes : 1,
              settings_->head_bob,
              static_cast<float>(radians(settings_->field_of_view))};
    if (session_->live()) return gaze;
    const Player& from = moment.before.player;
    const Player& to = moment.now.player;
    gaze.yaw = heading_of(from.facing * (1 - moment.blend) + to.facing * moment.blend);
    gaze.pitch = static_cast<float>(radians(glm::mix<float>(from.pitch, to.pitch, moment.blend)));
    return gaze;
  }

  void draw_panels(const Gaze& looking) {
    const Moment moment = session_->moment();
    draw_flash(moment, looking.flashes);
    if (screen_ == Screen::title) return draw_title(moment.replay, *settings_);
    if (screen_ == Screen::menu) {
      choice_ = menus_.draw_pause(*session_, settings_);
      return;
    }
    if (screen_ == Screen::playing) draw_hud(moment, *settings_, free_camera_.has_value());
    if (overlay_) draw_overlay(moment, shot_);
    if (screen_ == Screen::ended) choice_ = draw_ending(*session_, *settings_);
    if (session_->live() || !options_.screenshot.empty()) return;
    if (const auto tick = draw_timeline(*session_, *settings_)) seek(*tick);
  }

  void draw(float passed, const std::string& file = "") {
    fit_panels(stage_.size().x, stage_.size().y);
    stage_.begin_panels();
    if (session_) {
      const Gaze looking = gaze();
      shot_ = scene_->arrange(session_->moment(), looking,
                              std::exchange(jumped_, false) ? settling : passed);
      shot_.brightness *= settings_->brightness;
      draw_panels(looking);
    } else {
      shot_ = {};
      choice_ = draw_failure(*failure_, *settings_);
    }
    stage_.draw(shot_, file);
    if (options_.trace && session_)
      logbook_.trace(name_of(screen_), *session_, *scene_, shot_, stage_.size());
  }

  const Options& options_;
  Settings& settings_;
  Logbook& logbook_;
  Window& window_;
  Source source_;
  Stage stage_;
  Soundscape sound_;
  Controls controls_;
  Menus menus_;
  std::unique_ptr<Session> session_;
  std::optional<GenerationError> failure_;
  std::optional<Scene> scene_;
  std::optional<Viewpoint> free_camera_;
  Shot shot_;
  Choice choice_;  ///< Made in one frame's panels, and obeyed before the next.
  Screen screen_ = Screen::title;
  bool overlay_;
  bool jumped_ = true;
  bool closed_ = false;  ///< The logbook has this run.
  bool done_ = false;
};

}  // namespace

int run_viewer(const Options& options) {
  Source source = load_source(options);
  Settings settings(options.settings.empty()
                        ? user_folder("XDG_CONFIG_HOME", ".config") / "viewer.toml"
                        : std::filesystem::path(options.settings));
  Logbook logbook(options);
  Attempt first(source);
  std::optional<Window> window;
  try {
    window.emplace(options.size[0], options.size[1]);
  } catch (const std::runtime_error&) {
    if (first.failure) throw *first.failure;
    throw;
  }
  App(options, settings, logbook, *window, std::move(source)).run(std::move(first));
  return logbook.failed() ? 1 : 0;
}

}  // namespace wieven::viewer
