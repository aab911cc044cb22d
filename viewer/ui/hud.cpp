#include "viewer/ui/hud.hpp"

#include <fmt/format.h>

#include "viewer/art/props.hpp"
#include "viewer/scene/atmosphere.hpp"
#include "viewer/ui/style.hpp"

namespace wieven::viewer {

namespace {

// Ems.
constexpr float margin = 1.2F;
constexpr float gauge_width = 7;
constexpr float gauge_pitch = 1.75F;
constexpr float sight_radius = 0.6F;

// Seconds.
constexpr float notice_time = 3;
constexpr float hint_time = 8;
constexpr float hit_time = 0.35F;

constexpr float near_a_lock = 4;  // Metres.

ImVec2 screen() { return ImGui::GetIO().DisplaySize; }

/// `row` counts down from the top left corner, where the hands and the map never are.
void draw_gauge(int row, const std::string& label, float share, ImU32 colour) {
  const ImVec2 at{margin * em(), (margin * 0.7F + gauge_pitch * row) * em()};
  letter(label, at, faded(bone, 0.75F), 0, 0.8F);
  const auto bar = [&](float length, ImU32 fill) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(
        {at.x, at.y + 0.95F * em()}, {at.x + gauge_width * em() * length, at.y + 1.25F * em()},
        fill);
  };
  bar(1, faded(ash, 0.22F));
  bar(std::clamp(share, 0.0F, 1.0F), colour);
}

void draw_gauges(const Game& game) {
  const Player& player = game.player;
  const Rules& rules = *game.rules;
  const auto cooldown = [&](int row, const char* label, const Wait& wait) {
    draw_gauge(row, label, wait.progress(game.tick), wait.over(game.tick) ? amber : ash);
  };
  int row = 0;
  draw_gauge(row++, "Health", player.health / rules.player.health, blood);
  draw_gauge(row++, player.winded ? "Stamina: winded" : "Stamina", player.stamina,
             player.winded ? ash : frost);
  if (rules.flashlight.enabled)
    cooldown(row++, player.darkness.over(game.tick) ? "Light" : "Light: dead",
             player.shot_cooldown);
  if (rules.flashbang.enabled) cooldown(row++, "Flashbang", player.flashbang_cooldown);
  const std::vector<std::string>& names = game.level->layout.plan.key_names;
  for (int kind = 0; kind < limits::key_kinds; ++kind) {
    if (player.keys[kind] == 0) continue;
    const vec3 colour = key_colour(kind);
    letter(
        fmt::format("{} key ×{}", kind < std::ssize(names) ? names[kind] : "", player.keys[kind]),
        {margin * em(), (margin * 0.7F + gauge_pitch * row++) * em()},
        ImColor(colour.r, colour.g, colour.b));
  }
}

/// A dot, ringed by the shot's cooldown or the flashbang's wind-up.
void draw_sight(const Moment& moment) {
  const Player& player = moment.now.player;
  if (player.map > 0) return;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImVec2 middle{screen().x / 2, screen().y / 2};
  const float hit = moment.echo(EventKind::hit, hit_time).strength;
  list.AddCircleFilled(middle, em() * (0.1F + 0.2F * hit), hit > 0 ? amber : faded(bone, 0.55F));
  const float share =
      player.winding_up ? winding(moment) : player.shot_cooldown.progress(moment.now.tick);
  if (share >= 1) return;
  constexpr int segments = 24;
  list.PathArcTo(middle, sight_radius * em(), -full_turn / 4, full_turn * (share - 0.25F),
                 segments);
  list.PathStroke(player.winding_up ? amber : faded(bone, 0.5F), false, 0.1F * em());
}

struct Notice {
  std::string text;
  float strength = 0;
};

Notice notice_of(const Moment& moment, const Preferences& keys) {
  const Game& game = moment.now;
  const Level& level = moment.level();
  for (const int mark : moment.replay.marks) {
    if (mark <= game.tick && game.tick < mark + ticks(notice_time))
      return {"Marked at " + clock_text(mark), 1};
  }
  if (const auto [event, left] = moment.echo(EventKind::pickup, notice_time); event != nullptr)
    return {level.pickups[event->subject].kind == PickupKind::key ? "You found a key"
                                                                  : "You feel stronger",
            left};
  if (const auto [event, left] = moment.echo(EventKind::unlocked, notice_time); event != nullptr)
    return {"The key turns", left};
  for (const Portal& door : level.cells[game.player.cell()].portals.of(level.portals)) {
    if (!door.open(game.journey.opened) && game.player.keys[level.lock_keys[door.lock]] == 0 &&
        distance(door.sill.plan(), game.player.at()) < near_a_lock)
      return {"Locked. The map shows the way to its key.", 1};
  }
  if (moment.replay.player != "human") return {};
  const auto never = [&](EventKind kind) {
    return moment.echo(kind, limits::run_seconds).event == nullptr;
  };
  const auto [hunt, left] = moment.echo(EventKind::hunt, notice_time);
  if (hunt != nullptr && game.rules->flashlight.enabled && never(EventKind::shot))
    return {"Face her, and fire the light: " + keys.key(Action::fire), left};
  if (game.rules->map.enabled && moment.time() < hint_time && never(EventKind::map_raised))
    return {"Hold " + keys.key(Action::map) + " to read the map", 1 - moment.time() / hint_time};
  return {};
}

}  // namespace

std::string run_label(const Replay& replay) {
  std::string label = fmt::format(
      "{} · seed {}", std::filesystem::path(replay.scenario.name()).stem().string(), replay.seed);
  if (replay.player != "human") label += " · " + replay.player;
  if (replay.start_section != none)
    label += fmt::format(" · from section {}", replay.start_section);
  return label;
}

void draw_flash(const Moment& moment, float flashes) {
  ImGui::GetBackgroundDrawList()->AddRectFilled(
      {}, screen(), faded(IM_COL32(255, 252, 240, 255), white_out(moment) * flashes));
}

void draw_hud(const Moment& moment, const Preferences& preferences, bool flying) {
  draw_gauges(moment.now);
  letter(run_label(moment.replay) + " · " + clock_text(moment.now.tick),
         {screen().x - margin * em(), margin * 0.7F * em()}, ash, 1, 0.8F);
  if (!flying) draw_sight(moment);
  const Notice notice =
      flying ? Notice{"Free camera: " + preferences.key(Action::free_camera) + " returns", 1}
             : notice_of(moment, preferences);
  constexpr float fade = 4;  // The last quarter of a notice's time.
  letter(notice.text, {screen().x / 2, screen().y * 0.2F}, faded(bone, notice.strength * fade),
         0.5F);
}

}  // namespace wieven::viewer
