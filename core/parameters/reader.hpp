// Reads a Node tree into structs by their parameter tables, gathering every problem on the way.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/parameters/parameter.hpp"

namespace wieven {

/// A parameter's value in one scenario, under its full address.
struct Setting {
  std::string address;
  const Parameter* parameter = nullptr;  ///< In a table that lives as long as the program.
  Node value;
};

/// The address in `settings` that is spelt most like `address`, with what it takes.
std::string suggest_setting(const std::string& address, const std::vector<Setting>& settings);

/// One reading of one file.
class Reading {
 public:
  Reading(const Node& root, std::string file) : root_(root), file_(std::move(file)) {}

  void problem(int line, std::string message);
  std::size_t problem_count() const { return problems_.size(); }
  /// Adds a problem for each key that nobody asked for, and throws all problems as one InputError.
  std::vector<Setting> finish();

 private:
  friend class Reader;
  void report_unknown(const Node& entry, const std::string& path,
                      const std::set<std::string>& asked);

  struct Opened {
    std::string path;
    std::set<std::string> asked;
  };
  const Node& root_;
  std::string file_;
  std::vector<std::pair<int, std::string>> problems_;
  std::vector<Setting> settings_;
  std::vector<std::pair<std::string, std::string>> elsewhere_;
  std::map<const Node*, Opened> opened_;
};

/// One table of the tree, which may be absent: then every parameter in it takes its default.
class Reader {
 public:
  explicit Reader(Reading& reading) : Reader(reading, &reading.root_, "") {}

  Reader section(const std::string& key) const;
  /// The items of a list of tables, addressed by id or position. Duplicate ids are problems.
  /// More than `most` are refused at once, by InputError.
  std::vector<Reader> items(const std::string& key, std::size_t most = SIZE_MAX) const;
  bool has(std::string_view key) const { return table_ != nullptr && table_->find(key) != nullptr; }

  /// Fills `target`, and says whether every value was right. `table` must be static.
  template <class Struct>
  bool read(const Table<Struct>& table, Struct& target) const {
    const std::size_t before = reading_->problem_count();
    for (const Row<Struct>& row : table) {
      if (const auto value = read_value(row.parameter)) row.assign(target, *value);
    }
    return reading_->problem_count() == before;
  }

  /// Says why addresses that begin with `prefix`, which other scenarios have, are unknown in this
  /// one.
  void belongs_elsewhere(const std::string& prefix, const std::string& why) const {
    reading_->elsewhere_.emplace_back(path_ + prefix, why);
  }

  /// Reports a problem with `key`, or with this whole table if `key` is empty.
  void problem(const std::string& key, const std::string& message) const;
  std::size_t problem_count() const { return reading_->problem_count(); }

 private:
  Reader(Reading& reading, const Node* table, std::string path);
  const Node* take(const std::string& key) const;
  std::optional<Node> read_value(const Parameter& parameter) const;

  Reading* reading_;
  const Node* table_;
  std::string path_;  ///< Empty, or ends in a dot.
};

/// The one of `names` that is spelt most like `word`; empty if there are none.
std::string nearest_name(const std::string& word, const std::vector<std::string>& names);

}  // namespace wieven
