// The level file: versioned JSON, described in docs/level-format.md.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "core/level/level.hpp"

namespace wieven {

inline constexpr int level_format_version = 1;

struct StoredLevel {
  Level level;
  std::string scenario;  ///< The TOML that, with the layout's seed, makes it again.
};

nlohmann::ordered_json level_to_json(const Level& level, const std::string& scenario);
/// Throws archive::Fault.
StoredLevel level_from_json(const nlohmann::ordered_json& json);

std::string write_level(const Level& level, const std::string& scenario);
/// Throws InputError, naming `file`, the place and the cause.
StoredLevel read_level(std::string_view text, const std::string& file);

/// The JSON Schema of the file.
std::string level_schema();

/// Throws archive::Fault unless every index points at something and every size is within the
/// limits, so that the level is safe to index and play.
void check_stored_level(const Level& level, const World& world);

}  // namespace wieven
