// For reviewers: the tension curve, the graph, the overlay and the timeline.
#pragma once

#include "viewer/app/session.hpp"
#include "viewer/app/settings.hpp"
#include "viewer/stage/stage.hpp"

namespace wieven::viewer {

/// Across the current panel, `height` ems high, with a cursor at `tick`. Returns the tick under the
/// mouse while it is pressed there.
std::optional<int> draw_tension(const Replay& replay, int tick, float height);

/// Waypoints, links and the route, across the current panel: all of them, or those round a moment's
/// player, with the Wieven.
void draw_graph(const Layout& layout, const std::optional<Moment>& moment, float height);

void draw_overlay(const Moment& moment, const Shot& shot);

/// The controls of a watched run. Returns the tick to seek, if one was picked.
std::optional<int> draw_timeline(const Session& session, const Preferences& preferences);

}  // namespace wieven::viewer
