#pragma once

#include <filesystem>

namespace wieven::testing {

inline std::filesystem::path in_project(const char* path) {
  return std::filesystem::path(WIEVEN_ROOT) / path;
}

/// Outside data, which is not part of the project. A test skips if its file is absent.
inline std::filesystem::path outside_data(const char* name) {
  return in_project("../shared/data") / name;
}

}  // namespace wieven::testing
