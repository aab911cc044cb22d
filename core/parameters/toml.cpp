// Between Node and TOML text.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "core/base/errors.hpp"
#include "core/parameters/node.hpp"
#include "core/parameters/toml_library.hpp"

namespace wieven {

namespace {

Node from_toml(const toml::node& source) {
  Node node;
  if (const auto* table = source.as_table()) {
    for (const auto& [key, value] : *table) {
      node.items.push_back(from_toml(value));
      node.items.back().key = key.str();
    }
    std::ranges::stable_sort(node.items, {}, &Node::line);
  } else if (const auto* array = source.as_array()) {
    node = Node::list();
    for (const auto& value : *array) node.items.push_back(from_toml(value));
  } else if (const auto* boolean = source.as_boolean()) {
    node = boolean->get();
  } else if (const auto* integer = source.as_integer()) {
    node = static_cast<double>(integer->get());
    node.kind = Node::Kind::integer;
  } else if (const auto* number = source.as_floating_point()) {
    node = number->get();
  } else if (const auto* text = source.as_string()) {
    node = text->get();
  } else {
    std::ostringstream date;
    source.visit([&](const auto& value) { date << value; });
    node = date.str();
  }
  node.line = static_cast<int>(source.source().begin.line);
  return node;
}

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return text.substr(0, text.find('\n'));
}

/// The usual reasons why a line typed by hand is not TOML.
std::string_view likely_cause(std::string_view line) {
  const auto digit = [](char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0; };
  if (line.find('\0') != std::string_view::npos) return "; save the file as UTF-8";
  if (line.starts_with("{\"format\":\"wieven-")) {
    return "; this is a saved level or replay, not a scenario. Open it with wv.load_level, "
           "wv.load_replay, simulate --level or play";
  }
  if (line.starts_with("{")) return "; a scenario is TOML, not JSON";
  if (line.find("“") != std::string_view::npos || line.find("‘") != std::string_view::npos) {
    return "; use straight quotes";
  }
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    if (line[i] == ',' && digit(line[i - 1]) && digit(line[i + 1])) {
      return "; if that is a decimal comma, write a point";
    }
  }
  const std::size_t value = line.find_first_not_of(" =", line.find('='));
  const bool bare_word =
      value != std::string_view::npos && std::isalpha(static_cast<unsigned char>(line[value])) != 0;
  return bare_word ? "; text goes in quotes, and true and false in lower case" : "";
}

/// The line of a key with so many dots that the tree it makes would overflow the stack, or 0.
int line_of_endless_key(std::string_view text) {
  constexpr int most_dots = 32;
  int line = 1;
  int dots = 0;
  bool in_comment = false;
  for (const char c : text) {
    if (c == '\n') ++line;
    in_comment = c != '\n' && (in_comment || c == '#');
    if (c == '\n' || c == ',' || c == '=') dots = 0;
    if (c == '.' && !in_comment && ++dots > most_dots) return line;
  }
  return 0;
}

std::string in_quotes(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string show_key(const std::string& key) {
  const auto bare = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  return !key.empty() && std::ranges::all_of(key, bare) ? key : in_quotes(key);
}

bool is_table(const Node& node) { return node.kind == Node::Kind::table; }

bool is_list_of_tables(const Node& node) {
  return node.kind == Node::Kind::list && !node.items.empty() &&
         std::ranges::all_of(node.items, is_table);
}

// toml++ would sort the keys and print 0.1 as 0.10000000000000001. People edit these files.
void write_table(const Node& table, const std::string& path, std::string& out) {
  for (const Node& entry : table.items) {
    if (is_table(entry) || is_list_of_tables(entry)) continue;
    out += show_key(entry.key) + " = " + show(entry) + "\n";
  }
  for (const Node& entry : table.items) {
    const std::string name = path + show_key(entry.key);
    if (is_table(entry)) {
      out += "\n[" + name + "]\n";
      write_table(entry, name + ".", out);
    } else if (is_list_of_tables(entry)) {
      for (const Node& item : entry.items) {
        out += "\n[[" + name + "]]\n";
        write_table(item, name + ".", out);
      }
    }
  }
}

}  // namespace

Node parse_toml(std::string_view text, const std::string& file) {
  if (const int line = line_of_endless_key(text))
    throw InputError(fmt::format("{}, line {}: a key has too many parts", file, line));
  try {
    return from_toml(toml::parse(text));
  } catch (const toml::parse_error& error) {
    const auto line = error.source().begin.line;
    throw InputError(fmt::format("{}, line {}: {}{}", file, line, error.description(),
                                 likely_cause(line_of(text, line))));
  }
}

Node parse_value(const std::string& text) {
  try {
    Node value = from_toml(*toml::parse("value = " + text).get("value"));
    value.line = 0;
    return value;
  } catch (const toml::parse_error&) {
    return text;
  }
}

std::string to_toml(const Node& table) {
  std::string out;
  write_table(table, "", out);
  return out;
}

std::string show(const Node& value) {
  if (value.kind == Node::Kind::boolean) return value.number != 0 ? "true" : "false";
  if (value.kind == Node::Kind::text) return in_quotes(value.text);
  if (value.is_number()) return fmt::format("{}", value.number);
  std::string inner;
  for (const Node& item : value.items) {
    if (!inner.empty()) inner += ", ";
    inner += (is_table(value) ? show_key(item.key) + " = " : "") + show(item);
  }
  return is_table(value) ? "{ " + inner + " }" : "[" + inner + "]";
}

}  // namespace wieven
