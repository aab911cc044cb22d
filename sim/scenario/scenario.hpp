// Everything that makes and plays a level, but for the seed. Immutable, and cheap to copy.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "sim/agents/habits.hpp"
#include "sim/game/game.hpp"
#include "sim/scenario/generators.hpp"

namespace wieven {

inline constexpr int scenario_format_version = 1;

/// New values by address: {{"wieven.speed", 4.5}, {"tiles.red.limit", 2}}.
using Changes = std::vector<std::pair<std::string, Node>>;

/// Every function here throws InputError for bad input, with all the problems that it found.
class Scenario {
 public:
  /// `name` stands for the file in messages.
  Scenario(Node written, std::string name);
  /// A preset's name, or the path of a TOML file.
  static Scenario load(const std::string& name_or_path);
  static Scenario parse(std::string_view toml, const std::string& name);

  Scenario replace(const Changes& changes) const;

  const std::string& name() const { return data_->name; }
  const Generator& generator() const { return data_->generator; }
  /// These stay where they are for as long as any copy of the scenario lives.
  const Rules& rules() const { return data_->rules; }
  const Habits& habits(AgentKind agent) const { return data_->habits[static_cast<int>(agent)]; }

  const std::vector<Setting>& settings() const { return data_->settings; }
  const Setting& setting(const std::string& address) const;

  /// As it was written and changed.
  std::string toml() const;
  /// With the defaults written out too, so that it means the same to a version with other defaults.
  std::string complete_toml() const;

 private:
  struct Data {
    Node written;
    std::string name;
    Generator generator;
    Rules rules;
    std::array<Habits, count_of<AgentKind>> habits;
    std::vector<Setting> settings;
  };
  std::shared_ptr<const Data> data_;
};

std::vector<std::string> preset_names();
AgentKind agent_named(const std::string& name);

/// Whether a parameter goes into making a level, rather than playing it.
bool shapes_level(std::string_view address);
/// Throws if changing this parameter would do nothing to a level that is already made.
void check_for_made_level(std::string_view address);

/// Throws GenerationError if the seed gives no level.
Level generate(const Scenario& scenario, Seed seed);

}  // namespace wieven
