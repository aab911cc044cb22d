#include "core/parameters/node.hpp"

#include <algorithm>

#include "core/base/errors.hpp"

namespace wieven {

Node Node::list(std::vector<Node> values) {
  Node node;
  node.kind = Kind::list;
  node.items = std::move(values);
  return node;
}

const Node* Node::find(std::string_view name) const {
  if (kind != Kind::table) return nullptr;
  const auto found = std::ranges::find(items, name, &Node::key);
  return found == items.end() ? nullptr : &*found;
}

Node& Node::operator[](std::string_view name) {
  const auto found = std::ranges::find(items, name, &Node::key);
  if (found != items.end()) return *found;
  items.emplace_back().key = name;
  return items.back();
}

namespace {

/// The item of `list` that `rest` begins with, which is then removed from `rest`.
Node& step_into_item(Node& list, std::string_view& rest, std::string_view address) {
  Node* best = nullptr;
  std::size_t longest = 0;
  std::string known;
  constexpr std::size_t most_listed = 12;
  for (std::size_t i = 0; i < list.items.size(); ++i) {
    const Node* id = list.items[i].find("id");
    const std::string name = id == nullptr                  ? std::to_string(i)
                             : id->kind == Node::Kind::text ? id->text
                                                            : show(*id);
    if (i < most_listed) known += (i > 0 ? ", " : "") + name;
    if (rest.starts_with(name + ".") && name.size() >= longest) {
      best = &list.items[i];
      longest = name.size();
    }
  }
  if (best == nullptr) {
    throw InputError(std::string(address) + ": " + list.key + " has no such item; it has " + known);
  }
  rest.remove_prefix(longest + 1);
  return *best;
}

}  // namespace

void set_at(Node& root, std::string_view address, Node value) {
  constexpr int deepest = 16;
  if (std::ranges::count(address, '.') > deepest) {
    throw InputError(std::string(address) + " is not a parameter");
  }
  Node* node = &root;
  std::string_view rest = address;
  while (true) {
    if (node->kind == Node::Kind::list) node = &step_into_item(*node, rest, address);
    if (node->kind != Node::Kind::table) {
      throw InputError(std::string(address) + ": " + node->key + " is a value, and has no parts");
    }
    const std::size_t dot = rest.find('.');
    node = &(*node)[rest.substr(0, dot)];
    if (dot == std::string_view::npos) break;
    rest.remove_prefix(dot + 1);
  }
  value.key = node->key;
  *node = std::move(value);
}

}  // namespace wieven
