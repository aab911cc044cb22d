// What grows in the forest.
#pragma once

#include "core/base/random.hpp"
#include "viewer/art/mesh.hpp"

namespace wieven::viewer {

/// An oak, a pine, a birch or a dead tree, whose trunk is as thick as the rules say at eye height.
void add_tree(Model& model, Circle trunk, Random& random);
/// A fern or a tuft, low enough for the edge of a trail.
void add_herb(Model& model, vec3 at, Random& random);
/// Brambles and brush: plainly not to be walked through, yet low enough to see a Wief over.
void add_shrub(Model& model, vec3 at, Random& random);
/// Too thin to stop sight or a shot.
void add_sapling(Model& model, vec3 at, Random& random);

}  // namespace wieven::viewer
