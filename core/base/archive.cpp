#include "core/base/archive.hpp"

#include <fmt/format.h>

namespace wieven::archive {

namespace {

/// Copying a parsed tree recurses, so nesting is capped before anything is built. Brackets inside
/// text don't count.
bool nests_too_deeply(std::string_view text) {
  constexpr int deepest = 64;
  int depth = 0;
  bool in_text = false;
  for (std::size_t i = 0; i < text.size() && depth <= deepest; ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') in_text = !in_text;
    if (!in_text) depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
  }
  return depth > deepest;
}

}  // namespace

Json open(std::string_view text, const std::string& file, std::string_view format,
          int newest_version) {
  Json json;
  try {
    if (!nests_too_deeply(text)) json = Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(fmt::format("{}: {}", file, what.substr(what.find("] ") + 2)));
  }
  const Json found = json.is_object() ? json.value("format", Json()) : Json();
  if (!found.is_string()) throw InputError(fmt::format("{}: this is not a {} file", file, format));
  if (found != format)
    throw InputError(fmt::format("{}: this is a {} file, not a {} file", file,
                                 found.get<std::string>(), format));
  const Json version = json.value("version", Json());
  if (!version.is_number_unsigned() || version < 1 || version > newest_version) {
    throw InputError(fmt::format(
        "{}: format version {} is not one that this Wieven reads (1 to {}); upgrade Wieven", file,
        version.dump(), newest_version));
  }
  return json;
}

}  // namespace wieven::archive
