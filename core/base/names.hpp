// The words that users see for enumerations. An enumeration E declares `names_of(E)` beside itself.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/base/vec.hpp"

namespace wieven {

template <class... Words>
constexpr auto words(Words... word) {
  return std::array<std::string_view, sizeof...(Words)>{word...};
}

constexpr auto names_of(Facing) { return words("east", "north", "west", "south"); }

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
inline constexpr int count_of = static_cast<int>(names_of(Enum{}).size());

}  // namespace wieven
