#pragma once

#include <stdexcept>

namespace wieven {

/// Something a user wrote or stored is wrong. The message names the file, the place and the cause.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace wieven
