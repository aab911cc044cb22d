// Locks and keys that cannot strand the player, in whatever order the keys are spent.
//
// Locks go only on doorways that no loop passes, so each cuts off a subtree. Take them in an order
// that puts a lock before those behind it. While lock L is the first still shut, the player can
// reach all that lies before the later locks, and can have spent keys of L's kind only on locks of
// that kind that are not behind L. So that region gets one key for each of those, and one for L.
#pragma once

#include "core/tiles/site.hpp"

namespace wieven::tiling {

/// False if there are too few doorways for the locks, or too few tiles for their keys.
bool place_locks(Site& site);

}  // namespace wieven::tiling
