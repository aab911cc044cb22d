// Statistics of many layouts, with no level built for any.
#pragma once

#include "core/base/columns.hpp"
#include "core/base/parallel.hpp"
#include "sim/scenario/scenario.hpp"

namespace wieven {

struct RoutesPlan {
  Seed seed = 0;
  std::int64_t count = 0;
  std::int64_t first = 0;
  std::shared_ptr<const World> world;  ///< If set, every route is walked on this trail world.
};

/// A row for each layout; docs/routes.md describes the columns.
Columns sample_routes(const Scenario& scenario, const RoutesPlan& plan,
                      const Workforce& workforce = {});

}  // namespace wieven
