#include "sim/scenario/scenario.hpp"

#include "bindings/native/module.hpp"

namespace wieven::bindings {

namespace {

Node to_node(py::handle value) {
  if (py::isinstance<py::bool_>(value)) return value.cast<bool>();
  if (py::isinstance<py::str>(value)) return value.cast<std::string>();
  Node node;
  if (py::isinstance<py::dict>(value)) {
    for (const auto& [key, item] : value.cast<py::dict>()) {
      node.items.push_back(to_node(item));
      node.items.back().key = key.cast<std::string>();
    }
  } else if (py::isinstance<py::list>(value)) {
    node = Node::list();
    for (const py::handle item : value) node.items.push_back(to_node(item));
  } else {
    node = value.cast<double>();
    if (py::isinstance<py::int_>(value)) node.kind = Node::Kind::integer;
  }
  return node;
}

py::object from_node(const Node& node) {
  switch (node.kind) {
    case Node::Kind::boolean: return py::bool_(node.number != 0);
    case Node::Kind::integer: return py::int_(py::float_(node.number));
    case Node::Kind::number: return py::float_(node.number);
    case Node::Kind::text: return py::str(node.text);
    case Node::Kind::list: {
      py::list list;
      for (const Node& item : node.items) list.append(from_node(item));
      return list;
    }
    case Node::Kind::table: break;
  }
  py::dict table;
  for (const Node& item : node.items) table[py::str(item.key)] = from_node(item);
  return table;
}

py::dict describe(const Setting& setting) {
  const Parameter& parameter = *setting.parameter;
  const auto bound = [&](double value) {
    return parameter.bounds.min < parameter.bounds.max ? value : NAN;
  };
  return py::dict("name"_a = setting.address, "value"_a = from_node(setting.value),
                  "default"_a = parameter.fallback ? from_node(*parameter.fallback) : py::none(),
                  "unit"_a = parameter.unit, "min"_a = bound(parameter.bounds.min),
                  "max"_a = bound(parameter.bounds.max), "kind"_a = name_of(parameter.kind),
                  "choices"_a = parameter.choices, "meaning"_a = parameter.meaning);
}

void bind(py::module_& module) {
  py::class_<Scenario>(module, "Scenario")
      .def(py::init([](const py::dict& tree, const std::string& name) {
        return Scenario(to_node(tree), name);
      }))
      .def_static("load", &Scenario::load, NoGil())
      .def_static("parse", &Scenario::parse, NoGil())
      .def("replace",
           [](const Scenario& scenario, const py::dict& values) {
             Changes changes;
             for (const auto& [address, value] : values)
               changes.emplace_back(address.cast<std::string>(), to_node(value));
             return released([&] { return scenario.replace(changes); });
           })
      .def("value", [](const Scenario& s,
                       const std::string& address) { return describe(s.setting(address)); })
      .def("settings",
           [](const Scenario& scenario) {
             py::list rows;
             for (const Setting& setting : scenario.settings()) rows.append(describe(setting));
             return rows;
           })
      .def(
          "check", [](const Scenario& scenario) { return check(scenario.generator()); }, NoGil())
      .def("name", &Scenario::name)
      .def("toml", &Scenario::toml)
      .def("complete_toml", &Scenario::complete_toml);
  module.def("parse_value", [](const std::string& text) { return from_node(parse_value(text)); });
  module.def("shapes_level", &shapes_level);
  module.def("check_for_made_level", &check_for_made_level);
  module.def("agent_name", [](const std::string& name) { return name_of(agent_named(name)); });
  module.attr("PRESETS") = preset_names();
  module.attr("AGENTS") = names_of(AgentKind{});
  module.attr("RULES_VERSION") = rules_version;
  module.attr("TICKS_PER_SECOND") = ticks_per_second;
}

const Part part(0, bind);

}  // namespace

}  // namespace wieven::bindings
