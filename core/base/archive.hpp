// Stored JSON. A type lists its fields once, in a function `fields(Archive&, T&)` found beside it;
// writing, checked reading and the JSON Schema all follow from that list:
//
//   template <class Archive> void fields(Archive& a, Circle& circle) {
//     a("at", circle.at, "Its centre.");
//     a("radius", circle.radius, "Metres.");
//   }
#pragma once

#include <array>
#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/base/errors.hpp"
#include "core/base/names.hpp"

namespace wieven {

using Json = nlohmann::ordered_json;

namespace archive {

template <class T>
constexpr bool is_vector = false;
template <class T>
constexpr bool is_vector<std::vector<T>> = true;
template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;
/// Stored as [x, y] or [x, y, z].
template <class T>
constexpr std::size_t axes = std::is_same_v<T, Vec3>                               ? 3
                             : std::is_same_v<T, Vec2> || std::is_same_v<T, Point> ? 2
                                                                                   : 0;

/// The double with the fewest digits that reads back as `value`.
inline double shortest(float value) {
  std::array<char, 32> digits{};
  double wide = 0;
  std::from_chars(digits.data(),
                  std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr, wide);
  return static_cast<float>(wide) == value ? wide : value;
}

template <class T>
Json write(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return name_of(value);
  } else if constexpr (std::is_same_v<T, float>) {
    return shortest(value);
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    return value;
  } else if constexpr (axes<T> > 0) {
    Json list = Json::array({write(value.x), write(value.y)});
    if constexpr (axes<T> == 3) list.push_back(write(value.z));
    return list;
  } else if constexpr (is_optional<T>) {
    return value ? write(*value) : Json();
  } else if constexpr (is_vector<T>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(write<typename T::value_type>(item));
    return list;
  } else {
    Json object = Json::object();
    auto writer = [&](const char* name, const auto& field, const char*) {
      object[name] = write(field);
    };
    fields(writer, const_cast<T&>(value));
    return object;
  }
}

/// Something wrong in a stored file. Its place grows as the exception passes up through the tree.
struct Fault {
  std::string place;
  std::string cause;
};

template <class T>
void read(const Json& json, T& value) {
  const auto expect = [](bool met, const char* what) {
    if (!met) throw Fault{"", std::string("must be ") + what};
  };
  const auto read_part = [](const Json& part, auto& into, const auto& place) {
    try {
      read(part, into);
    } catch (Fault& fault) {
      fault.place = place() + fault.place;
      throw;
    }
  };
  if constexpr (std::is_enum_v<T>) {
    const auto names = names_of(T{});
    const auto found = std::ranges::find(names, json.is_string() ? json.get<std::string>() : "?");
    expect(found != names.end(), "one of the names that this version knows");
    value = static_cast<T>(found - names.begin());
  } else if constexpr (std::is_same_v<T, bool>) {
    expect(json.is_boolean(), "true or false");
    value = json.get<bool>();
  } else if constexpr (std::is_same_v<T, std::uint64_t>) {
    expect(json.is_number_unsigned(), "a whole number of 0 or more");
    value = json.get<T>();
  } else if constexpr (std::is_arithmetic_v<T>) {
    constexpr double most = std::min<double>(std::numeric_limits<T>::max(), 0x1p62);
    constexpr double least = std::max<double>(std::numeric_limits<T>::lowest(), -most);
    const double number = json.is_number() ? json.get<double>() : NAN;
    expect(number >= least && number <= most, "a number in range");
    expect(std::is_floating_point_v<T> || number == std::floor(number), "a whole number");
    value = static_cast<T>(number);
  } else if constexpr (std::is_same_v<T, std::string>) {
    expect(json.is_string(), "text");
    value = json.get<std::string>();
  } else if constexpr (axes<T> > 0) {
    expect(json.is_array() && json.size() == axes<T>, axes<T> == 2 ? "[x, y]" : "[x, y, z]");
    read(json[0], value.x);
    read(json[1], value.y);
    if constexpr (axes<T> == 3) read(json[2], value.z);
  } else if constexpr (is_optional<T>) {
    if (!json.is_null()) read(json, value.emplace());
  } else if constexpr (is_vector<T>) {
    expect(json.is_array(), "a list");
    value.clear();
    for (std::size_t i = 0; i < json.size(); ++i) {
      typename T::value_type item{};
      read_part(json[i], item, [&] { return "[" + std::to_string(i) + "]"; });
      value.push_back(std::move(item));
    }
  } else {
    expect(json.is_object(), "an object");
    auto reader = [&](const char* name, auto& field, const char*) {
      const auto place = [&] { return std::string(".") + name; };
      if (!json.contains(name)) throw Fault{place(), "is missing"};
      read_part(json[name], field, place);
    };
    fields(reader, value);
  }
}

template <class T>
Json schema() {
  if constexpr (std::is_enum_v<T>) {
    return {{"enum", names_of(T{})}};
  } else if constexpr (std::is_arithmetic_v<T>) {
    return {{"type", std::is_same_v<T, bool> ? "boolean"
                     : std::is_integral_v<T> ? "integer"
                                             : "number"}};
  } else if constexpr (std::is_same_v<T, std::string>) {
    return {{"type", "string"}};
  } else if constexpr (axes<T> > 0) {
    return {{"type", "array"},
            {"items", schema<float>()},
            {"minItems", axes<T>},
            {"maxItems", axes<T>}};
  } else if constexpr (is_optional<T>) {
    return {{"anyOf", Json::array({schema<typename T::value_type>(), {{"type", "null"}}})}};
  } else if constexpr (is_vector<T>) {
    return {{"type", "array"}, {"items", schema<typename T::value_type>()}};
  } else {
    Json object{{"type", "object"}, {"required", Json::array()}, {"properties", Json::object()}};
    auto describer = [&]<class Field>(const char* name, const Field&, const char* meaning) {
      object["required"].push_back(name);
      object["properties"][name] = schema<Field>();
      object["properties"][name]["description"] = meaning;
    };
    T example{};
    fields(describer, example);
    return object;
  }
}

/// Parses a stored file and checks its "format" and "version". Throws InputError.
Json open(std::string_view text, const std::string& file, std::string_view format,
          int newest_version);

/// Runs `read`, turning a Fault into an InputError that names `file`.
template <class Read>
auto naming_file(const std::string& file, Read read) {
  try {
    return read();
  } catch (const Fault& fault) {
    throw InputError(file + ": " + fault.place.substr(fault.place.starts_with('.') ? 1 : 0) + " " +
                     fault.cause);
  }
}

}  // namespace archive

}  // namespace wieven
