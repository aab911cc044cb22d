// The viewer's loop, and which screen follows which.
#pragma once

#include "viewer/app/options.hpp"

namespace wieven::viewer {

/// Runs until the window is closed, and returns the exit status. Throws if it cannot start, and
/// throws GenerationError if it is left while showing that failure.
int run_viewer(const Options& options);

}  // namespace wieven::viewer
