#include "bindings/native/module.hpp"

#include <pybind11/numpy.h>

#include <cstring>
#include <map>
#include <system_error>

#include "core/base/errors.hpp"
#include "core/base/files.hpp"

namespace wieven::bindings {

namespace {

auto& parts() {
  static std::multimap<int, void (*)(py::module_&)> all;
  return all;
}

template <class T>
py::object adopt(std::vector<T>&& values) {
  auto owned = std::make_unique<std::vector<T>>(std::move(values));
  const py::capsule owner(owned.get(),
                          [](void* held) { delete static_cast<std::vector<T>*>(held); });
  const std::vector<T>* held = owned.release();
  return py::array_t<T>(std::ssize(*held), held->data(), owner);
}

py::object adopt(std::vector<bool>&& values) {
  py::array_t<bool> array(std::ssize(values));
  std::ranges::copy(values, array.mutable_data());
  return array;
}

py::object adopt(std::vector<std::string>&& values) { return py::cast(values); }
py::object adopt(Categories&& values) {
  return py::make_tuple(adopt(std::move(values.codes)), values.names);
}

/// A message may quote bytes of a file that is not UTF-8.
py::object text_of(const char* message) {
  return py::reinterpret_steal<py::object>(
      PyUnicode_DecodeUTF8(message, static_cast<Py_ssize_t>(std::strlen(message)), "replace"));
}

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    py::set_error(py::module_::import("wieven.errors").attr("ScenarioError"),
                  text_of(error.what()));
  } catch (const std::system_error& error) {
    py::set_error(PyExc_OSError, py::make_tuple(error.code().value(), text_of(error.what())));
  }
}

}  // namespace

Part::Part(int order, void (*bind)(py::module_&)) { parts().emplace(order, bind); }

py::dict to_python(Columns columns) {
  py::dict table;
  for (Column& column : columns) {
    table[py::str(column.name)] =
        std::visit([](auto& values) { return adopt(std::move(values)); }, column.values);
  }
  return table;
}

Workforce watched(int threads, const py::object& progress) {
  return {threads, [&progress](std::int64_t done) {
            const py::gil_scoped_acquire gil;
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            if (!progress.is_none()) progress(done);
          }};
}

}  // namespace wieven::bindings

PYBIND11_MODULE(_core, module) {
  using namespace wieven::bindings;
  py::register_local_exception_translator(translate);
  module.def(
      "write_file",
      [](const std::string& path, std::string_view bytes) { wieven::write_file(path, bytes); },
      "path"_a, "content"_a, NoGil());
  module.def(
      "read_file",
      [](const std::string& path, std::size_t most) {
        return py::bytes(wieven::read_file(path, most));
      },
      "path"_a, "most_bytes"_a);
  for (const auto& [order, bind] : parts()) bind(module);
}
