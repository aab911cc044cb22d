#include "core/parameters/parameter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>

namespace wieven {

std::string expectation(const Parameter& parameter) {
  const std::string span =
      fmt::format("from {} to {}{}{}", parameter.bounds.min, parameter.bounds.max,
                  parameter.unit.empty() ? "" : " ", parameter.unit);
  using enum Parameter::Kind;
  switch (parameter.kind) {
    case flag: return "true or false";
    case integer: return "a whole number " + span;
    case number: return "a number " + span;
    case choice: return fmt::format("one of \"{}\"", fmt::join(parameter.choices, "\", \""));
    case text: return "text in quotes";
    case range: return "[least, most], both whole numbers " + span;
    case points: return "a list of [x, y] pairs " + span;
    case texts: return "a list of names in quotes";
    case numbers: break;
  }
  if (parameter.length == 0) return "a list of numbers " + span;
  return fmt::format("a list of {} numbers {}", parameter.length, span);
}

namespace {

using Kind = Parameter::Kind;

std::optional<Node> conform_as(Kind kind, std::size_t size, const Parameter&, const Node&);

std::optional<Node> conform_list(Kind kind, std::size_t size, const Parameter& parameter,
                                 const Node& written) {
  if (written.kind != Node::Kind::list) return {};
  if (size != 0 && written.items.size() != size) return {};
  Node list = Node::list();
  for (const Node& item : written.items) {
    auto value = conform_as(kind, 2, parameter, item);
    if (!value) return {};
    list.items.push_back(std::move(*value));
  }
  return list;
}

std::optional<Node> conform_as(Kind kind, std::size_t size, const Parameter& parameter,
                               const Node& written) {
  const double value = written.number;
  // NaN fails both comparisons.
  const bool in_bounds =
      written.is_number() && value >= parameter.bounds.min && value <= parameter.bounds.max;
  switch (kind) {
    case Kind::flag:
      if (written.kind == Node::Kind::boolean) return Node(value != 0);
      // A command line or a Python habit gives True.
      if (boost::iequals(written.text, "true")) return Node(true);
      if (boost::iequals(written.text, "false")) return Node(false);
      return {};
    case Kind::integer:
      if (in_bounds && value == std::floor(value)) return Node(static_cast<int>(value));
      return {};
    case Kind::number:
      if (in_bounds) return Node(value);
      return {};
    case Kind::choice:
      for (std::size_t i = 0; i < parameter.choices.size(); ++i) {
        if (!boost::iequals(boost::trim_copy(written.text), parameter.choices[i])) continue;
        Node choice(parameter.choices[i]);
        choice.number = static_cast<double>(i);
        return choice;
      }
      return {};
    case Kind::text:
      if (written.kind == Node::Kind::integer) return Node(show(written));
      if (written.kind == Node::Kind::text) return Node(written.text);
      return {};
    case Kind::range: {
      auto pair = conform_list(Kind::integer, 2, parameter,
                               written.is_number() ? Node::list({written, written}) : written);
      if (pair && pair->items[0].number > pair->items[1].number) return {};
      return pair;
    }
    case Kind::numbers: return conform_list(Kind::number, size, parameter, written);
    case Kind::points: return conform_list(Kind::numbers, 0, parameter, written);
    case Kind::texts:
      return conform_list(Kind::text, 0, parameter,
                          written.kind == Node::Kind::text ? Node::list({written}) : written);
  }
  return {};
}

}  // namespace

std::optional<Node> conform(const Parameter& parameter, const Node& written) {
  return conform_as(parameter.kind, parameter.length, parameter, written);
}

}  // namespace wieven
