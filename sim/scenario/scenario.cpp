#include "sim/scenario/scenario.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/predicate.hpp>

#include "core/base/errors.hpp"
#include "core/base/files.hpp"

namespace wieven {

namespace {

struct Preset {
  std::string_view name;
  std::string_view toml;
};

constexpr Preset presets[] = {
#include "presets.inc"
};

struct Header {
  int version = 0;
};

const Table<Header>& header_parameters() {
  static const Table<Header> table{
      parameter(&Header::version, "format_version", scenario_format_version,
                {1, scenario_format_version}, "", "The version of the scenario format."),
  };
  return table;
}

Rules read_rules(const Reader& root) {
  Rules rules;
  root.section("player").read(player_parameters(), rules.player);
  root.section("map").read(map_parameters(), rules.map);
  root.section("flashlight").read(flashlight_parameters(), rules.flashlight);
  root.section("flashbang").read(flashbang_parameters(), rules.flashbang);
  root.section("wieven").read(wieven_parameters(), rules.wieven);
  const Reader director = root.section("director");
  director.read(director_parameters(), rules.director);
  const Points& curve = rules.director.curve;
  if (curve.empty() || !std::ranges::is_sorted(curve, {}, &Point::x)) {
    director.problem("curve",
                     "must have at least one point, and its points must be in order of progress");
  }
  root.section("tension").read(tension_parameters(), rules.tension);
  rules.derive();
  return rules;
}

/// Whether an address leads through a list of items, such as tiles or waypoints.
bool is_in_an_item(const Node& root, std::string_view address) {
  const Node* node = &root;
  for (auto dot = address.find('.'); node != nullptr && dot != std::string_view::npos;
       dot = address.find('.')) {
    node = node->find(address.substr(0, dot));
    if (node != nullptr && node->kind == Node::Kind::list) return true;
    address.remove_prefix(dot + 1);
  }
  return false;
}

}  // namespace

Scenario::Scenario(Node written, std::string name) {
  auto data = std::make_shared<Data>();
  data->written = std::move(written);
  data->name = std::move(name);
  Reading reading(data->written, data->name);
  const Reader root(reading);
  Header header;
  root.read(header_parameters(), header);
  data->generator = read_generator(root);
  data->rules = read_rules(root);
  const Reader agents = root.section("agents");
  for (int i = 0; i < count_of<AgentKind>; ++i) {
    const auto kind = static_cast<AgentKind>(i);
    agents.section(std::string(name_of(kind))).read(agent_parameters(kind), data->habits[i]);
  }
  data->settings = reading.finish();
  data_ = std::move(data);
}

Scenario Scenario::parse(std::string_view toml, const std::string& name) {
  return {parse_toml(toml, name), name};
}

Scenario Scenario::load(const std::string& name_or_path) {
  for (const Preset& preset : presets) {
    if (boost::iequals(preset.name, name_or_path))
      return parse(preset.toml, std::string(preset.name));
  }
  if (std::error_code ignored; !std::filesystem::exists(name_or_path, ignored)) {
    throw InputError(fmt::format("{}: no such file or preset; the presets are {}", name_or_path,
                                 fmt::join(preset_names(), ", ")));
  }
  const std::string text = read_file(name_or_path, limits::scenario_bytes);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos)
    throw InputError(name_or_path + ": the file is empty");
  return parse(text, name_or_path);
}

Scenario Scenario::replace(const Changes& changes) const {
  Node written = data_->written;
  for (const auto& [address, value] : changes) set_at(written, address, value);
  return {std::move(written), name()};
}

const Setting& Scenario::setting(const std::string& address) const {
  const auto found = std::ranges::find(settings(), address, &Setting::address);
  if (found == settings().end())
    throw InputError(address + " is not a parameter; " + suggest_setting(address, settings()));
  return *found;
}

std::string Scenario::toml() const {
  Node written = data_->written;
  set_at(written, "format_version", scenario_format_version);
  return to_toml(written);
}

std::string Scenario::complete_toml() const {
  Node written = data_->written;
  for (const Setting& setting : settings()) {
    if (!is_in_an_item(written, setting.address)) set_at(written, setting.address, setting.value);
  }
  return to_toml(written);
}

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  for (const Preset& preset : presets) names.emplace_back(preset.name);
  return names;
}

AgentKind agent_named(const std::string& name) {
  const auto names = names_of(AgentKind{});
  const auto found = std::ranges::find_if(
      names, [&](std::string_view known) { return boost::iequals(known, name); });
  if (found == names.end())
    throw InputError(
        fmt::format("\"{}\" is not an agent; the agents are {}", name, fmt::join(names, ", ")));
  return static_cast<AgentKind>(found - names.begin());
}

bool shapes_level(std::string_view address) {
  constexpr auto of_play =
      words("player", "map", "flashlight", "flashbang", "wieven", "director", "tension", "agents");
  return std::ranges::count(of_play, address.substr(0, address.find('.'))) == 0;
}

void check_for_made_level(std::string_view address) {
  if (shapes_level(address))
    throw InputError(fmt::format(
        "{} goes into making a level, so it cannot change one that is already made", address));
}

Level generate(const Scenario& scenario, Seed seed) {
  return build(scenario.generator(), lay_out(scenario.generator(), seed));
}

}  // namespace wieven
