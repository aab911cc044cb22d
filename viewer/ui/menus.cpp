#include "viewer/ui/menus.hpp"

#include <fmt/format.h>

#include "viewer/app/window.hpp"
#include "viewer/ui/hud.hpp"
#include "viewer/ui/review.hpp"
#include "viewer/ui/style.hpp"

namespace wieven::viewer {

namespace {

const ImVec2 middle{0.5F, 0.5F};

void gap() { ImGui::Dummy({0, em() * 0.4F}); }

void offer(Choice& choice, const std::string& label, Command command, bool more = true) {
  if (ImGui::Button(label.c_str())) choice.command = command;
  if (more) ImGui::SameLine();
}

void offer_new_runs(Choice& choice, const Preferences& keys, bool restart) {
  if (restart) offer(choice, "Restart (" + keys.key(Action::restart) + ")", Command::restart);
  offer(choice, "Next seed (" + keys.key(Action::next_seed) + ")", Command::next_seed);
  offer(choice, "Quit", Command::quit, false);
}

/// A widget for each setting but the keys, by its kind.
void draw_preferences(Settings& settings) {
  for (const Setting& row : std::vector(settings.rows())) {
    const Parameter& parameter = *row.parameter;
    const char* label = parameter.meaning.c_str();
    double number = row.value.number;
    ImGui::SetNextItemWidth(12 * em());
    if (parameter.kind == Parameter::Kind::number) {
      if (ImGui::SliderScalar(label, ImGuiDataType_Double, &number, &parameter.bounds.min,
                              &parameter.bounds.max, ("%.2f " + parameter.unit).c_str()))
        settings.set(row.address, std::clamp(number, parameter.bounds.min, parameter.bounds.max));
    } else if (parameter.kind == Parameter::Kind::flag) {
      if (bool on = number != 0; ImGui::Checkbox(label, &on)) settings.set(row.address, on);
    } else if (parameter.kind == Parameter::Kind::choice) {
      for (const std::string& option : parameter.choices) {
        if (ImGui::RadioButton(option.c_str(), option == row.value.text))
          settings.set(row.address, option);
        ImGui::SameLine();
      }
      ImGui::TextUnformatted(label);
    }
  }
  if (ImGui::Button("Reset settings and keys")) settings.reset();
}

}  // namespace

void draw_title(const Replay& replay, const Preferences& keys) {
  begin_panel("title", {0.06F, 0.5F}, {0, 0.5F}, 26);
  heading("W I E V E N");
  paragraph(run_label(replay), ash);
  gap();
  paragraph(
      "The white women have left their barrows. Follow the red line on your map to the way "
      "out. Fired, your light burns them. Lit, it shows them where you are.");
  gap();
  using enum Action;
  const std::pair<std::string, const char*> controls[]{
      {fmt::format("{} {} {} {}", keys.key(forward), keys.key(left), keys.key(back),
                   keys.key(right)),
       "Walk"},
      {fmt::format("Mouse, {}, {}", keys.key(turn_left), keys.key(turn_right)), "Look"},
      {keys.key(sprint), "Sprint"},
      {keys.key(map), "Hold up the map"},
      {keys.key(fire), "Fire the light"},
      {keys.key(flashbang), "Flashbang, then darkness"},
      {keys.key(light), "Light on or off"},
      {fmt::format("{}, {}, {}", keys.key(mark), keys.key(overlay), keys.key(free_camera)),
       "Mark, overlay, free camera"},
      {menu_key, "Pause and settings"}};
  for (const auto& [key, meaning] : controls) {
    paragraph(key, amber);
    ImGui::SameLine(11 * em());
    paragraph(meaning);
  }
  gap();
  paragraph("There are bright flashes; a setting softens them.", ash);
  paragraph("Press any key to begin.", frost);
  end_panel();
}

Choice draw_ending(Session& session, const Preferences& preferences) {
  struct Ending {
    const char* title;
    const char* line;
    ImU32 colour;
  };
  // By outcome.
  constexpr Ending endings[count_of<Outcome>]{
      {"Escaped", "The whispers fall silent behind you.", amber},
      {"Caught", "The mist closes over you.", blood},
      {"Lost", "Time ran out, and the way was never found.", frost},
      {"No level", "", ash},
      {"Left", "The recording ends here.", ash}};
  const Replay& replay = session.replay();
  const RunRecord& record = replay.record;
  const Ending& ending = endings[static_cast<int>(session.game().outcome)];
  begin_panel("ending", {0.5F, 0.45F}, middle, 34);
  heading(ending.title, ending.colour);
  paragraph(ending.line);
  paragraph(fmt::format("{} · {} · {:.0f}% of the way", run_label(replay), clock_text(record.ticks),
                        100 * record.progress),
            ash);
  gap();
  paragraph(
      fmt::format("Tension: mean {:.2f}, peak {:.2f}", record.tension_mean, record.tension_peak));
  draw_tension(replay, replay.last_tick(), 7);
  paragraph("Red: struck. Blue: flashbang. White: marked.", ash);
  paragraph(fmt::format("Sightings {} · hits {} of {} · banished {} · wrong turns {}",
                        record.sightings, record.hits, record.shots, record.banished,
                        record.wrong_turns));
  gap();
  Choice choice;
  if (session.live()) offer(choice, "Watch this run", Command::watch_again);
  offer_new_runs(choice, preferences, true);
  end_panel();
  return choice;
}

Choice draw_failure(const GenerationError& failure, const Preferences& preferences) {
  const Layout& layout = *failure.layout;
  begin_panel("failure", middle, middle, 36);
  heading("No level", blood);
  paragraph(fmt::format("Seed {} · {}", layout.seed, name_of(layout.failure)), ash);
  paragraph(layout.explanation);
  gap();
  if (layout.world) draw_graph(layout, std::nullopt, 14);
  Choice choice;
  offer_new_runs(choice, preferences, false);
  end_panel();
  return choice;
}

bool Menus::bind(const std::string& key, Settings& settings) {
  if (!waiting_) return false;
  if (!key_named(key).empty()) settings.bind(*waiting_, key);
  waiting_.reset();
  return true;
}

void Menus::draw_keys(const Settings& settings) {
  ImGui::Columns(2, nullptr, false);
  for (const Setting& row : settings.rows()) {
    if (row.parameter->kind != Parameter::Kind::text) continue;
    const auto names = names_of(Action{});
    const auto action =
        static_cast<Action>(std::ranges::find(names, row.parameter->name) - names.begin());
    const std::string label = waiting_ == action ? "Press a key" : settings->key(action);
    if (ImGui::Button((label + " ##" + row.address).c_str(), {7 * em(), 0})) waiting_ = action;
    ImGui::SameLine();
    ImGui::TextUnformatted(row.parameter->meaning.c_str());
    ImGui::NextColumn();
  }
  ImGui::Columns();
}

void Menus::draw_review(const Session& session, Choice& choice) {
  paragraph("Watch an agent play this level:");
  for (int i = 0; i < count_of<AgentKind>; ++i) {
    if (i > 0) ImGui::SameLine();
    const auto agent = static_cast<AgentKind>(i);
    if (ImGui::Button(std::string(name_of(agent)).c_str())) choice = {Command::play_level, agent};
  }
  gap();
  const int last = static_cast<int>(session.game().level->sections.size()) - 1;
  if (ImGui::Button("Walk unharmed from"))
    choice = {Command::play_level, std::nullopt, std::min(section_, last)};
  ImGui::SameLine();
  ImGui::SliderInt("##section", &section_, 0, last, "section %d", ImGuiSliderFlags_AlwaysClamp);
  gap();
  offer(choice, "Play this level from the start", Command::play_level, false);
}

Choice Menus::draw_pause(const Session& session, Settings& settings) {
  Choice choice;
  begin_panel("pause", {0.5F, 0.06F}, {0.5F, 0}, 36);
  heading("Paused");
  paragraph(run_label(session.moment().replay), ash);
  offer(choice, "Resume", Command::resume);
  offer_new_runs(choice, *settings, true);
  gap();
  const auto tab = [](const char* name, const std::function<void()>& contents) {
    if (!ImGui::BeginTabItem(name)) return;
    contents();
    ImGui::EndTabItem();
  };
  if (ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_NoTooltip)) {
    tab("Settings", [&] { draw_preferences(settings); });
    tab("Keys", [&] { draw_keys(settings); });
    tab("Review", [&] { draw_review(session, choice); });
    ImGui::EndTabBar();
  }
  end_panel();
  if (choice.command != Command::nothing) waiting_.reset();
  return choice;
}

}  // namespace wieven::viewer
