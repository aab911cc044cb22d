#include "sim/agents/habits.hpp"

namespace wieven {

namespace {

Table<Habits> table_for(AgentKind kind) {
  using H = Habits;
  // In each row: novice, cautious, rusher, fighter, expert.
  const auto by_agent = [&](const std::array<Node, count_of<AgentKind>>& values) {
    return values[static_cast<int>(kind)];
  };
  return {
      parameter(&H::reaction, "reaction", by_agent({0.7, 0.4, 0.35, 0.3, 0.25}), {0, 5}, "s",
                "Time to notice a threat."),
      parameter(&H::aim_error, "aim_error", by_agent({7.5, 4.5, 4.0, 3.5, 3.5}), {0, 45}, "°",
                "Standard deviation of a shot's aim."),
      parameter(&H::turn_rate, "turn_rate", by_agent({180.0, 240.0, 300.0, 300.0, 360.0}),
                {30, 1440}, "°/s", "Fastest turn."),
      parameter(&H::attention, "attention", by_agent({0.55, 0.8, 0.3, 0.8, 0.8}), {0, 1}, "",
                "Share of earshot within which it heeds a whisper."),
      parameter(
          &H::map_use, "map_use", by_agent({0.7, 1.0, 0.3, 0.8, 1.0}), {0, 1}, "",
          "Chance that it reads the map at a fork it doesn't remember. Once lost, it always does."),
      parameter(&H::map_time, "map_time", by_agent({1.5, 2.0, 0.6, 1.2, 0.8}), {0, 30}, "s",
                "How long a reading takes."),
      parameter(&H::map_forks, "map_forks", by_agent({2, 2, 2, 2, 4}), {1, 8}, "forks",
                "How many forks it learns from a reading."),
      parameter(&H::map_memory, "map_memory", by_agent({20.0, 30.0, 30.0, 40.0, 90.0}), {1, 600},
                "s", "How long it remembers them."),
      parameter(&H::map_ahead, "map_ahead", by_agent({false, false, false, false, true}),
                "Reads on the move in quiet moments, before it reaches a fork."),
      parameter(&H::map_nerve, "map_nerve", by_agent({9.0, 12.0, 8.0, 14.0, 12.0}), {0, 60}, "m",
                "Puts the map away for a threat this near."),
      parameter(&H::light, "light",
                by_agent({"always", "threatened", "always", "always", "always"}),
                "When the light is on."),
      parameter(&H::sprint, "sprint",
                by_agent({"threatened", "threatened", "always", "never", "threatened"}),
                "When it sprints."),
      parameter(&H::stance, "stance",
                by_agent({"give_ground", "give_ground", "press_on", "stand", "give_ground"}),
                "What its legs do in a fight."),
      parameter(&H::fight_range, "fight_range", by_agent({12.0, 12.0, 10.0, 17.0, 12.0}), {0, 60},
                "m", "Turns to shoot at a threat this near; 0 for never."),
      parameter(&H::shoots_stalkers, "shoots_stalkers", by_agent({true, false, false, true, false}),
                "Also shoots at figures that are not attacking."),
      parameter(&H::knows_decoys, "knows_decoys", by_agent({false, false, false, false, true}),
                "Ignores a figure that makes no sound."),
      parameter(&H::flashbang_crowd, "flashbang_crowd", by_agent({3, 2, 2, 3, 2}), {1, 24},
                "figures", "Uses the flashbang on this many threats."),
      parameter(&H::flashbang_range, "flashbang_range", by_agent({4.0, 8.0, 5.0, 5.0, 7.0}),
                {0, 60}, "m", "And only with an attacker this near; 0 for never."),
      parameter(&H::flashbang_health, "flashbang_health", by_agent({0.45, 0.45, 0.45, 0.15, 0.15}),
                {0, 1}, "", "Below this share of health, one threat is enough."),
  };
}

}  // namespace

const Table<Habits>& agent_parameters(AgentKind kind) {
  using enum AgentKind;
  static const std::array tables{table_for(novice), table_for(cautious), table_for(rusher),
                                 table_for(fighter), table_for(expert)};
  return tables[static_cast<int>(kind)];
}

}  // namespace wieven
