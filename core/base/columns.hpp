// A table of results held by column, ready to become a DataFrame.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/base/names.hpp"

namespace wieven {

/// Words from a fixed list. A code of -1 is a missing value.
struct Categories {
  std::vector<std::int32_t> codes;
  std::vector<std::string> names;
};

struct Column {
  std::string name;
  std::variant<std::vector<std::int64_t>, std::vector<double>, std::vector<bool>,
               std::vector<std::string>, Categories>
      values;
};

using Columns = std::vector<Column>;

/// Makes columns from rows: `Tabulator(rows).add("ticks", &Row::ticks).add(...).columns`.
template <class Rows>
struct Tabulator {
  const Rows& rows;
  Columns columns;

  explicit Tabulator(const Rows& of) : rows(of) {}

  /// `get` is a member or a function of a row, giving a number, bool, string or named enumeration.
  template <class Get>
  Tabulator& add(std::string name, Get get) {
    using T = std::remove_cvref_t<decltype(std::invoke(get, *rows.begin()))>;
    if constexpr (std::is_enum_v<T>) {
      const auto names = names_of(T{});
      return add(std::move(name), get, {names.begin(), names.end()});
    } else {
      using Number = std::conditional_t<std::is_integral_v<T>, std::int64_t, double>;
      using Plain = std::conditional_t<std::is_same_v<T, bool>, bool, Number>;
      using Stored = std::conditional_t<std::is_arithmetic_v<T>, Plain, std::string>;
      columns.push_back({std::move(name), gather<Stored>(get)});
      return *this;
    }
  }

  /// `get` gives an index into `names`, or -1 for none.
  template <class Get>
  Tabulator& add(std::string name, Get get, std::vector<std::string> names) {
    columns.push_back({std::move(name), Categories{gather<std::int32_t>(get), std::move(names)}});
    return *this;
  }

 private:
  template <class Stored, class Get>
  std::vector<Stored> gather(Get get) const {
    std::vector<Stored> values;
    values.reserve(rows.size());
    for (const auto& row : rows) values.push_back(static_cast<Stored>(std::invoke(get, row)));
    return values;
  }
};

}  // namespace wieven
