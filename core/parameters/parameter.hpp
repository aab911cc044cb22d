// The one parameter table. A subject declares its rows beside its struct; reading, validation,
// Python access, sliders and the reference page all derive from them.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "core/base/names.hpp"
#include "core/base/units.hpp"
#include "core/parameters/node.hpp"

namespace wieven {

/// Whole numbers from `low` to `high`, written `[14, 18]` or just `14`.
struct IntRange {
  int low = 0;
  int high = 0;
};

struct Bounds {
  double min = 0;
  double max = 0;
};

struct Parameter {
  enum class Kind : std::uint8_t {
    flag,
    integer,
    number,
    choice,
    text,
    range,
    numbers,
    points,
    texts
  };

  std::string name;
  std::optional<Node> fallback;  ///< The default. Without one, the value must be given.
  Bounds bounds;                 ///< For the value, or for each number in it.
  std::string unit;
  std::string meaning;
  Kind kind = Kind::number;
  std::size_t length = 0;  ///< How many numbers a list must have; 0 for any.
  std::vector<std::string> choices;
};

constexpr auto names_of(Parameter::Kind) {
  return words("flag", "integer", "number", "choice", "text", "range", "numbers", "points",
               "texts");
}

/// What the parameter takes, for a message: "a number from 1 to 60 m".
std::string expectation(const Parameter& parameter);

/// `written` in its standard form (3.0 for 3, a choice in its own case), or nothing if it is wrong.
std::optional<Node> conform(const Parameter& parameter, const Node& written);

template <class Struct>
struct Row {
  Parameter parameter;
  std::function<void(Struct&, const Node&)> assign;
};

template <class Struct>
using Table = std::vector<Row<Struct>>;

inline constexpr std::nullopt_t required = std::nullopt;

using Points = std::vector<Point>;
using Texts = std::vector<std::string>;

namespace detail {

template <class T>
void classify(Parameter& parameter) {
  using enum Parameter::Kind;
  if constexpr (std::is_same_v<T, bool>) {
    parameter.kind = flag;
  } else if constexpr (std::is_enum_v<T>) {
    parameter.kind = choice;
    for (const auto name : names_of(T{})) parameter.choices.emplace_back(name);
  } else if constexpr (std::is_integral_v<T>) {
    parameter.kind = integer;
  } else if constexpr (std::is_same_v<T, std::string>) {
    parameter.kind = text;
  } else if constexpr (std::is_same_v<T, IntRange>) {
    parameter.kind = range;
  } else if constexpr (std::is_same_v<T, Points>) {
    parameter.kind = points;
  } else if constexpr (std::is_same_v<T, Texts>) {
    parameter.kind = texts;
  } else if constexpr (!std::is_floating_point_v<T> && !std::is_same_v<T, Duration>) {
    parameter.kind = numbers;
    parameter.length = std::is_same_v<T, Point>                   ? 2
                       : std::is_same_v<T, std::array<double, 3>> ? 3
                                                                  : 0;
  }
}

/// The value of a node that `conform` has returned.
template <class T>
T value_of(const Node& node) {
  if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(static_cast<int>(node.number));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(node.number);
  } else if constexpr (std::is_same_v<T, Duration>) {
    return {ticks(node.number)};
  } else if constexpr (std::is_same_v<T, std::string>) {
    return node.text;
  } else if constexpr (std::is_same_v<T, IntRange>) {
    return {value_of<int>(node.items[0]), value_of<int>(node.items[1])};
  } else if constexpr (std::is_same_v<T, Point>) {
    return {node.items[0].number, node.items[1].number};
  } else if constexpr (std::is_same_v<T, std::array<double, 3>>) {
    return {node.items[0].number, node.items[1].number, node.items[2].number};
  } else {
    T values;
    values.reserve(node.items.size());
    for (const Node& item : node.items) values.push_back(value_of<typename T::value_type>(item));
    return values;
  }
}

}  // namespace detail

/// A row. The member's type decides what may be written: bool, int, float, double, Duration, a
/// named enumeration, std::string, IntRange, Point, std::array<double, 3>, std::vector<double>,
/// Points or Texts.
template <class Struct, class T>
Row<Struct> parameter(T Struct::* member, std::string name, std::optional<Node> fallback,
                      Bounds bounds, std::string unit, std::string meaning) {
  Parameter row{std::move(name), std::move(fallback), bounds, std::move(unit), std::move(meaning)};
  detail::classify<T>(row);
  return {std::move(row), [member](Struct& target, const Node& node) {
            target.*member = detail::value_of<T>(node);
          }};
}

/// A row for a flag, a choice or text, which have no bounds or unit.
template <class Struct, class T>
Row<Struct> parameter(T Struct::* member, std::string name, std::optional<Node> fallback,
                      std::string meaning) {
  return parameter(member, std::move(name), std::move(fallback), {}, "", std::move(meaning));
}

}  // namespace wieven
