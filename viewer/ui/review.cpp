#include "viewer/ui/review.hpp"

#include <fmt/format.h>

#include <glm/vector_relational.hpp>

#include "viewer/ui/style.hpp"

namespace wieven::viewer {

namespace {

constexpr float graph_span = 190;  // Metres across the overlay's graph of a forest.
constexpr float rooms_span = 90;
constexpr int decisions_shown = 4;
constexpr int wieven_shown = 6;
constexpr int most_vertices = 50'000;  ///< A panel's indices have 16 bits.

/// Room in the current panel, which drawing is clipped to while this lives.
struct Plot {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  vec2 corner{ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y};
  vec2 size;

  Plot(const char* name, float height)
      : size(std::max(1.0F, ImGui::GetContentRegionAvail().x), height * em()) {
    ImGui::InvisibleButton(name, {size.x, size.y});
    list.PushClipRect(at(0, 1), at(1, 0), true);
    list.AddRectFilled(at(0, 1), at(1, 0), faded(frost, 0.06F));
  }
  Plot(const Plot&) = delete;
  ~Plot() { list.PopClipRect(); }

  /// From the bottom left, in shares.
  ImVec2 at(float x, float y) const { return {corner.x + x * size.x, corner.y + (1 - y) * size.y}; }
};

ImU32 colour_of(const Wief& wief) {
  if (wief.attacking()) return blood;
  return wief.state == WiefState::burning ? amber : frost;
}

std::string describe(const Wief& wief) {
  return fmt::format("{}{} {:.0f} m{}", wief.decoy ? "decoy, " : "", name_of(wief.state),
                     std::min<double>(wief.apart, limits::extent), wief.seen ? ", seen" : "");
}

/// Each Wief's state, over her head.
void label_wieven(const Moment& moment, const Shot& shot) {
  constexpr float above = 2.4F;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  for (const int slot : moment.now.slots()) {
    const Wief& wief = moment.now.wieven[slot];
    const vec3 offset = on_floor(moment.level(), wief.place) + up * above - shot.eye.at;
    const float ahead = glm::dot(offset, shot.eye.ahead());
    if (ahead < body_radius) continue;
    const float zoom = screen.x / 2 / std::tan(shot.field_of_view / 2) / ahead;
    letter(describe(wief),
           {screen.x / 2 + glm::dot(offset, shot.eye.right()) * zoom,
            screen.y / 2 - glm::dot(offset, shot.eye.overhead()) * zoom - em()},
           colour_of(wief), 0.5F, 0.8F);
  }
}

/// The route's decisions round the waypoint nearest to the player.
void list_decisions(const Layout& layout, Vec2 player) {
  if (layout.decisions.empty()) return;
  const std::vector<Waypoint>& waypoints = layout.world->waypoints;
  const auto nearest =
      std::ranges::min_element(layout.decisions, {}, [&](const Decision& decision) {
        return squared(narrow(waypoints[decision.from].at) - player);
      });
  const auto here = nearest - layout.decisions.begin();
  const auto first = std::max<std::ptrdiff_t>(0, here - 1);
  for (auto i = first; i < std::min(first + decisions_shown, std::ssize(layout.decisions)); ++i) {
    const Decision& d = layout.decisions[i];
    const std::string& other = waypoints[d.taken == d.left ? d.right : d.left].id;
    paragraph(
        fmt::format("{} > {}{}: {}, {}", waypoints[d.from].id, waypoints[d.taken].id,
                    d.left == d.right ? "" : ", not " + other, name_of(d.turn), name_of(d.decider)),
        i == here ? amber : ash);
  }
}

}  // namespace

std::optional<int> draw_tension(const Replay& replay, int tick, float height) {
  const Plot plot("tension", height);
  const Sheet& states = replay.states.game;
  const std::size_t column = std::ranges::find(states.names, "tension") - states.names.begin();
  const float last = std::max(1, replay.last_tick());
  const int points = static_cast<int>(plot.size.x / 2) + 1;
  std::vector<ImVec2> curve;
  for (int i = 0; i <= points && column < states.names.size(); ++i) {
    const float share = 1.0F * i / points;
    const auto row = static_cast<std::size_t>(share * replay.last_tick());
    curve.push_back(plot.at(share, states.values[row * states.names.size() + column]));
    if (i > 0) plot.list.AddRectFilled(curve[i - 1], plot.at(share, 0), faded(amber, 0.2F));
  }
  plot.list.AddPolyline(curve.data(), static_cast<int>(curve.size()), amber, false, 0.09F * em());
  const auto stroke = [&](int when, float from, ImU32 colour) {
    plot.list.AddLine(plot.at(when / last, from), plot.at(when / last, 1), colour, 0.1F * em());
  };
  for (const Event& event : replay.events) {
    if (event.kind == EventKind::strike) stroke(event.tick, 0.75F, blood);
    if (event.kind == EventKind::flashbang) stroke(event.tick, 0.75F, frost);
  }
  for (const int mark : replay.marks) stroke(mark, 0.5F, bone);
  if (tick < replay.last_tick()) stroke(tick, 0, bone);
  if (!ImGui::IsItemActive()) return std::nullopt;
  return static_cast<int>(
      std::clamp((ImGui::GetMousePos().x - plot.corner.x) / plot.size.x, 0.0F, 1.0F) * last);
}

void draw_graph(const Layout& layout, const std::optional<Moment>& moment, float height) {
  const World& world = *layout.world;
  if (world.waypoints.empty()) return;
  const Plot plot("graph", height);
  const auto place = [&](int waypoint) {
    return vec2(lifted(narrow(world.waypoints[waypoint].at)));
  };
  vec2 low = place(0);
  vec2 high = low;
  for (int i = 0; i < world.size(); ++i) {
    low = glm::min(low, place(i));
    high = glm::max(high, place(i));
  }
  const vec2 fit = (plot.size - em()) / glm::max(high - low, 1.0F);
  float scale = std::min(fit.x, fit.y);
  vec2 centre = (low + high) / 2.0F;
  if (moment) {
    scale = plot.size.x /
            (moment->level().cells[moment->now.player.cell()].walled ? rooms_span : graph_span);
    centre = lifted(moment->now.player.at());
  }
  const auto onto = [&](vec2 at) {
    const vec2 share = (at - centre) * scale / plot.size + 0.5F;
    return plot.at(share.x, share.y);
  };
  const auto join = [&](int from, int to, ImU32 colour, float thickness) {
    const vec2 reach = plot.size / scale / 2.0F;
    const vec2 nearest =
        glm::clamp(centre, glm::min(place(from), place(to)), glm::max(place(from), place(to)));
    if (glm::any(glm::greaterThan(glm::abs(nearest - centre), reach)) ||
        plot.list.VtxBuffer.Size > most_vertices)
      return;
    plot.list.AddLine(onto(place(from)), onto(place(to)), colour, thickness * em());
    plot.list.AddCircleFilled(onto(place(to)), 0.14F * em(), colour, 6);
  };
  for (const Link& link : world.links) {
    if (plot.list.VtxBuffer.Size < most_vertices / 2)
      join(link.from, link.to, faded(ash, 0.5F), 0.05F);
  }
  for (std::size_t i = 1; i < layout.route.size(); ++i)
    join(layout.route[i - 1], layout.route[i], amber, 0.12F);
  plot.list.AddCircle(onto(place(world.exit)), 0.4F * em(), blood, 12, 0.12F * em());
  if (!moment) return;
  for (const Decision& decision : layout.decisions) {
    if (decision.left == decision.right) continue;
    join(decision.from, decision.taken == decision.left ? decision.right : decision.left,
         faded(blood, 0.7F), 0.07F);
  }
  const Game& game = moment->now;
  for (const int slot : game.slots())
    plot.list.AddCircleFilled(onto(lifted(game.wieven[slot].place.at)), 0.22F * em(),
                              colour_of(game.wieven[slot]));
  plot.list.AddCircleFilled(onto(centre), 0.22F * em(), bone);
  plot.list.AddLine(onto(centre), onto(centre + vec2(lifted(game.player.facing)) * em() / scale),
                    bone, 0.1F * em());
}

void draw_overlay(const Moment& moment, const Shot& shot) {
  const Game& game = moment.now;
  const Layout& layout = moment.level().layout;
  label_wieven(moment, shot);
  begin_panel("overlay", {1, 0.06F}, {1, 0}, 19, 0.8F);
  draw_graph(layout, moment, 10);
  paragraph(fmt::format("Section {}, {} enabled · {:.0f}%{}", game.journey.section,
                        game.enabled_sections().size(), 100 * game.journey.progress,
                        game.journey.astray ? " · astray" : ""));
  list_decisions(layout, game.player.at());
  paragraph(fmt::format("Tension {:.2f} · director: {}, {:.2f}", game.tension.value,
                        name_of(game.director.phase), game.director.gauge));
  draw_tension(moment.replay, game.tick, 3);
  int shown = 0;
  for (const int slot : game.slots()) {
    if (++shown <= wieven_shown)
      paragraph(describe(game.wieven[slot]), colour_of(game.wieven[slot]));
  }
  if (shown > wieven_shown) paragraph(fmt::format("and {} more", shown - wieven_shown), ash);
  end_panel();
}

std::optional<int> draw_timeline(const Session& session, const Preferences& keys) {
  const Moment moment = session.moment();
  // In the corner, clear of the map.
  begin_panel("timeline", {0, 1}, {0, 1}, 15, 0.8F);
  paragraph(fmt::format("{} of {} · {}", clock_text(moment.now.tick),
                        clock_text(moment.replay.last_tick()),
                        session.paused ? "paused" : fmt::format("{}×", session.speed)));
  const std::optional<int> picked = draw_tension(moment.replay, moment.now.tick, 1.8F);
  using enum Action;
  paragraph(fmt::format("[{}] pause  [{}] [{}] speed\n[{}] [{}] seek  [{}] camera\n[{}] overlay",
                        keys.key(pause), keys.key(slower), keys.key(faster), keys.key(rewind),
                        keys.key(skip), keys.key(free_camera), keys.key(overlay)),
            ash);
  end_panel();
  return picked;
}

}  // namespace wieven::viewer
