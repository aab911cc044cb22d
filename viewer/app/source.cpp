#include "viewer/app/source.hpp"

#include <random>

#include "core/base/errors.hpp"
#include "core/base/files.hpp"
#include "core/level/level_file.hpp"

namespace wieven::viewer {

namespace {

constexpr Seed fresh_seeds = 1'000'000;  ///< Short enough to read off the screen.

/// A level or a replay; nothing for a preset or a scenario.
std::optional<Source> load_saved(const std::string& path) {
  std::error_code ignored;
  if (std::ranges::count(preset_names(), path) > 0 || !std::filesystem::exists(path, ignored))
    return std::nullopt;
  const std::string text = read_file(path, limits::level_bytes);
  const std::size_t first = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (!path.ends_with(".json") && (first == std::string::npos || text[first] != '{'))
    return std::nullopt;
  // Each reader then checks the format in earnest. Quotes within JSON text are escaped.
  if (text.find("\"wieven-replay\"") != std::string::npos) {
    const auto replay = std::make_shared<const Replay>(read_replay(text, path));
    return Source{replay->scenario, replay->seed, replay->level, replay};
  }
  StoredLevel stored = read_level(text, path);
  const Seed seed = stored.level.layout.seed;
  return Source{Scenario::parse(stored.scenario, path), seed,
                std::make_shared<const Level>(std::move(stored.level))};
}

Source open_source(const Options& options) {
  if (std::optional<Source> saved = load_saved(options.source)) {
    if (!options.scenario.empty()) saved->scenario = Scenario::load(options.scenario);
    return *saved;
  }
  const std::string& name = options.source.empty() ? options.scenario : options.source;
  Source source{Scenario::load(name.empty() ? "trail" : name),
                std::random_device()() % fresh_seeds};
  if (!options.source.empty() && !options.scenario.empty())
    throw InputError("--scenario goes with a saved level, but " + name + " is a scenario itself");
  return source;
}

}  // namespace

Source Source::next() const {
  Source after = *this;
  after.replay = nullptr;
  after.section = none;
  if (run) {
    ++*after.run;
  } else {
    ++after.seed;
    after.level = nullptr;
  }
  return after;
}

Source load_source(const Options& options) {
  Source source = open_source(options);
  Changes changes;
  for (const std::string& change : options.changes) {
    const std::size_t equals = change.find('=');
    if (equals == std::string::npos) throw InputError("--set takes name=value, not " + change);
    changes.emplace_back(change.substr(0, equals), parse_value(change.substr(equals + 1)));
  }
  source.scenario = source.scenario.replace(changes);
  if (source.level) {
    for (const auto& change : changes) check_for_made_level(change.first);
  }
  if (options.run && !options.seed) throw InputError("--run needs the batch's --seed");
  source.seed = options.seed.value_or(source.seed);
  source.run = options.run;
  source.section = options.section.value_or(none);
  if (!options.agent.empty()) source.agent = agent_named(options.agent);
  // Any of these asks for a new run in a replay's level.
  if (!changes.empty() || !options.scenario.empty() || options.seed || options.section ||
      source.agent)
    source.replay = nullptr;
  return source;
}

}  // namespace wieven::viewer
