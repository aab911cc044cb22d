// What a player sees over the scene.
#pragma once

#include "viewer/app/settings.hpp"
#include "viewer/scene/moment.hpp"

namespace wieven::viewer {

/// The flashbang's white-out. `flashes` scales it.
void draw_flash(const Moment& moment, float flashes);
void draw_hud(const Moment& moment, const Preferences& preferences, bool flying);

/// The scenario and the seed, and who is playing if not a person.
std::string run_label(const Replay& replay);

}  // namespace wieven::viewer
