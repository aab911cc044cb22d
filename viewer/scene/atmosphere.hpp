// The light and air of a moment.
#pragma once

#include "viewer/scene/moment.hpp"
#include "viewer/stage/stage.hpp"

namespace wieven::viewer {

/// `flashes` scales every sudden light, 0 to 1. `surveying` clears the air for the free camera.
Shot light_moment(const Moment& moment, const Viewpoint& player, float flashes, bool surveying);

/// How much of the view the flashbang whites out, 0 to 1.
float white_out(const Moment& moment);
/// How far the flashbang has wound up, 0 to 1.
float winding(const Moment& moment);
/// What is left of the last shot, 1 to 0.
Moment::Echo last_shot(const Moment& moment);

}  // namespace wieven::viewer
