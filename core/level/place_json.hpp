#pragma once

#include "core/base/archive.hpp"
#include "core/level/level.hpp"

namespace wieven {

template <class Archive>
void fields(Archive& a, Place& place) {
  a("cell", place.cell, "The cell that it is in.");
  a("at", place.at, "Its position on the plan.");
}

}  // namespace wieven
