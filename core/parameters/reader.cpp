#include "core/parameters/reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "core/base/errors.hpp"

namespace wieven {

namespace {

constexpr std::size_t most_problems = 50;

/// Levenshtein's distance over the first hundred characters, whatever their case.
std::size_t spelling_distance(std::string_view a, std::string_view b) {
  constexpr std::size_t longest = 100;
  a = a.substr(0, longest);
  b = b.substr(0, longest);
  std::array<std::size_t, longest + 1> row{};
  std::iota(row.begin(), row.end(), 0);
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t swap = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({swap, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row[b.size()];
}

std::string shortened(std::string text) {
  std::size_t cut = 80;
  if (text.size() <= cut) return text;
  while (cut > 0 && (text[cut] & 0xc0) == 0x80) --cut;  // Not inside a UTF-8 character.
  return text.substr(0, cut) + "…";
}

}  // namespace

std::string nearest_name(const std::string& word, const std::vector<std::string>& names) {
  std::string best;
  std::size_t least = std::string::npos;
  for (const std::string& name : names) {
    // A key that is right but stands in the wrong table counts as one slip.
    const std::size_t apart = name.ends_with("." + word) ? 1 : spelling_distance(word, name);
    if (apart < least) {
      least = apart;
      best = name;
    }
  }
  return best;
}

std::string suggest_setting(const std::string& address, const std::vector<Setting>& settings) {
  std::vector<std::string> names;
  names.reserve(settings.size());
  for (const Setting& setting : settings) names.push_back(setting.address);
  const auto best = std::ranges::find(settings, nearest_name(address, names), &Setting::address);
  if (best == settings.end()) return "";
  return fmt::format("the nearest is {}, which takes {}", best->address,
                     expectation(*best->parameter));
}

void Reading::problem(int line, std::string message) {
  problems_.emplace_back(line, std::move(message));
}

void Reading::report_unknown(const Node& entry, const std::string& path,
                             const std::set<std::string>& asked) {
  if (problems_.size() > most_problems) return problem(entry.line, "");
  const std::string address = path + entry.key;
  const std::string sibling = nearest_name(entry.key, {asked.begin(), asked.end()});
  const bool near_a_table = spelling_distance(entry.key, sibling) <= 2 &&
                            std::ranges::count(settings_, path + sibling, &Setting::address) == 0;
  const bool in_an_item = asked.contains("id");
  if (entry.kind == Node::Kind::table && !entry.items.empty()) {
    for (const Node& inner : entry.items) report_unknown(inner, address + ".", {});
  } else if (const auto why = std::ranges::find_if(
                 elsewhere_, [&](const auto& e) { return address.starts_with(e.first); });
             why != elsewhere_.end()) {
    problem(entry.line, address + " " + why->second);
  } else if (in_an_item && spelling_distance(entry.key, sibling) > 2) {
    problem(entry.line,
            fmt::format("{} is not known; the keys here are {}", address, fmt::join(asked, ", ")));
  } else if (!sibling.empty() && near_a_table) {
    problem(entry.line,
            fmt::format("{} is not known; the nearest is {}{}", address, path, sibling));
  } else {
    problem(entry.line, address + " is not a parameter; " + suggest_setting(address, settings_));
  }
}

std::vector<Setting> Reading::finish() {
  // In the order of the file, not of memory: only the first problems are spelt out.
  std::vector<const decltype(opened_)::value_type*> tables;
  tables.reserve(opened_.size());
  for (const auto& table : opened_) tables.push_back(&table);
  std::ranges::sort(tables, {},
                    [](const auto* t) { return std::tie(t->first->line, t->second.path); });
  for (const auto* table : tables) {
    const Opened& opened = table->second;
    for (const Node& entry : table->first->items) {
      if (!opened.asked.contains(entry.key)) report_unknown(entry, opened.path, opened.asked);
    }
  }
  if (problems_.empty()) return std::move(settings_);

  const std::size_t count = problems_.size();
  problems_.resize(std::min(count, most_problems));
  std::ranges::stable_sort(problems_, {}, [](const auto& found) { return found.first; });
  std::string message;
  for (const auto& [line, text] : problems_) {
    if (!message.empty()) message += '\n';
    message += line > 0 ? fmt::format("{}, line {}: {}", file_, line, text) : file_ + ": " + text;
  }
  if (count > most_problems) message += fmt::format("\n… and {} more", count - most_problems);
  throw InputError(message);
}

Reader::Reader(Reading& reading, const Node* table, std::string path)
    : reading_(&reading), table_(table), path_(std::move(path)) {
  if (table_ != nullptr) reading_->opened_[table_].path = path_;
}

const Node* Reader::take(const std::string& key) const {
  if (table_ == nullptr) return nullptr;
  reading_->opened_[table_].asked.insert(key);
  return table_->find(key);
}

void Reader::problem(const std::string& key, const std::string& message) const {
  const Node* node = table_ != nullptr && has(key) ? table_->find(key) : table_;
  const std::string address = key.empty() ? path_.substr(0, path_.size() - 1) : path_ + key;
  reading_->problem(node != nullptr ? node->line : 0,
                    address.empty() ? message : address + " " + message);
}

Reader Reader::section(const std::string& key) const {
  const Node* node = take(key);
  if (node != nullptr && node->kind != Node::Kind::table) {
    problem(key, "must be a table, headed [" + path_ + key + "]");
    node = nullptr;
  }
  return {*reading_, node, path_ + key + "."};
}

std::vector<Reader> Reader::items(const std::string& key, std::size_t most) const {
  const Node* list = take(key);
  if (list == nullptr) return {};
  const auto is_table = [](const Node& item) { return item.kind == Node::Kind::table; };
  if (list->kind != Node::Kind::list || !std::ranges::all_of(list->items, is_table)) {
    problem(key, "must be a list of tables, each headed [[" + path_ + key + "]]");
    return {};
  }
  if (list->items.size() > most) {
    throw InputError(fmt::format("{}, line {}: {}{} has {} items; the limit is {}", reading_->file_,
                                 list->items[most].line, path_, key, list->items.size(), most));
  }
  std::vector<Reader> readers;
  std::map<std::string, int> first_lines;
  for (const Node& item : list->items) {
    const Node* id = item.find("id");
    const std::string name = id == nullptr                  ? std::to_string(readers.size())
                             : id->kind == Node::Kind::text ? id->text
                                                            : show(*id);
    readers.push_back({*reading_, &item, path_ + key + "." + name + "."});
    if (id == nullptr) continue;
    const auto [first, fresh] = first_lines.emplace(name, id->line);
    if (!fresh) {
      readers.back().problem("id",
                             fmt::format("is a duplicate of the id on line {}", first->second));
    }
  }
  return readers;
}

std::optional<Node> Reader::read_value(const Parameter& parameter) const {
  const Node* written = take(parameter.name);
  std::optional<Node> value;
  if (written != nullptr) value = conform(parameter, *written);
  if (written != nullptr && !value) {
    const bool comma =
        (parameter.length > 0 && written->items.size() > parameter.length &&
         (parameter.length != 2 || written->items.size() > 3)) ||
        (parameter.kind == Parameter::Kind::number && written->text.find(',') != std::string::npos);
    problem(
        parameter.name,
        fmt::format("is {}, but must be {}{}", shortened(show(*written)), expectation(parameter),
                    comma ? "; if that is a decimal comma, write a point" : ""));
  } else if (written == nullptr && !parameter.fallback) {
    problem(parameter.name, "is missing; it must be " + expectation(parameter));
  }
  if (!value && parameter.fallback) value = conform(parameter, *parameter.fallback);
  reading_->settings_.push_back({path_ + parameter.name, &parameter, value.value_or(Node{})});
  return value;
}

}  // namespace wieven
