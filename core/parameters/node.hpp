// A scenario as it was written: a tree of values, each knowing its line.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace wieven {

struct Node {
  enum class Kind : std::uint8_t { table, list, boolean, integer, number, text };

  Kind kind = Kind::table;
  double number = 0;  ///< Also a boolean's or an integer's value.
  std::string text;
  std::vector<Node> items;  ///< A list's values or a table's entries, in order.
  std::string key;          ///< Its name in the table that holds it.
  int line = 0;             ///< 0 when it did not come from a file.

  Node() = default;
  Node(bool value) : kind(Kind::boolean), number(value ? 1 : 0) {}
  Node(int value) : kind(Kind::integer), number(value) {}
  Node(double value) : kind(Kind::number), number(value) {}
  Node(std::string value) : kind(Kind::text), text(std::move(value)) {}
  Node(const char* value) : Node(std::string(value)) {}
  static Node list(std::vector<Node> values = {});

  bool is_number() const { return kind == Kind::integer || kind == Kind::number; }
  const Node* find(std::string_view name) const;
  /// The entry called `name`, added as an empty table if there is none.
  Node& operator[](std::string_view name);
};

/// Throws InputError, naming `file` and the line, if `text` is not TOML.
Node parse_toml(std::string_view text, const std::string& file);
std::string to_toml(const Node& table);
/// A value on one line, as a message would quote it.
std::string show(const Node& value);

/// Puts `value` at a dotted address. An item of a list of tables goes by its id, or else by its
/// position from 0: `tiles.red.limit`, `bounds.0.max`. Throws InputError if there is no such item.
void set_at(Node& root, std::string_view address, Node value);

/// The value in `name=value` on a command line: TOML if it reads as that, else a bare word.
Node parse_value(const std::string& text);

}  // namespace wieven
