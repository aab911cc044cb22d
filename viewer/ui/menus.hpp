// The screens round the game: the first, the pause menu, the ending and a failed generation.
#pragma once

#include "viewer/app/session.hpp"
#include "viewer/app/settings.hpp"

namespace wieven::viewer {

enum class Command : std::uint8_t {
  nothing,
  resume,
  restart,
  next_seed,
  watch_again,
  play_level,
  quit
};

struct Choice {
  Command command = Command::nothing;
  // For `play_level`.
  std::optional<AgentKind> agent;
  int section = none;
};

void draw_title(const Replay& replay, const Preferences& preferences);
Choice draw_ending(Session& session, const Preferences& preferences);
Choice draw_failure(const GenerationError& failure, const Preferences& preferences);

class Menus {
 public:
  Choice draw_pause(const Session& session, Settings& settings);
  /// Takes a key if an action is waiting for one, and says whether it did.
  bool bind(const std::string& key, Settings& settings);

 private:
  void draw_keys(const Settings& settings);
  void draw_review(const Session& session, Choice& choice);

  std::optional<Action> waiting_;
  int section_ = 0;
};

}  // namespace wieven::viewer
