// What the parts of the extension module `wieven._core` share. The package wraps it; users don't
// see it.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "core/base/columns.hpp"
#include "core/base/parallel.hpp"

namespace wieven::bindings {

namespace py = pybind11;
using namespace pybind11::literals;

using NoGil = py::call_guard<py::gil_scoped_release>;

/// By name: an array that owns its memory, a list of strings, or (codes, names).
py::dict to_python(Columns columns);

/// Workers whose watcher reports to `progress` (a callable or None) and stops on Ctrl-C.
Workforce watched(int threads, const py::object& progress);

/// Runs `work` without the GIL.
template <class Job>
auto released(Job work) {
  const py::gil_scoped_release release;
  return work();
}

/// Adds a part of the module. Classes come before the parts that take them: give a lower `order`.
struct Part {
  Part(int order, void (*bind)(py::module_&));
};

}  // namespace wieven::bindings
