// Checks a tile layout against the text of its scenario by brute force. It shares no code with the
// generator or its reader.
#pragma once

#include <set>
#include <string>

#include "core/graph/layout.hpp"
#include "core/parameters/node.hpp"

namespace wieven::testing {

/// The kinds of fault in a plan, such as "overlap" or "stranded"; empty if it keeps every rule.
std::set<std::string> faults_of(const Node& scenario, const TilePlan& plan);

/// Whether a point is in one `[[bounds]]`, grown by `margin` metres.
bool shape_holds(const Node& shape, double x, double y, double z, double margin);

}  // namespace wieven::testing
