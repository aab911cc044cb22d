// An Ogre material for each surface.
#pragma once

#include <OgrePrerequisites.h>

#include "viewer/art/canvas.hpp"

namespace wieven::viewer {

inline constexpr const char* shadow_name = "shadow";  ///< Of the map, and of its material scheme.
inline constexpr std::uint32_t casts_shadow = 1;      ///< A visibility flag.

/// The shadow map must exist first.
void make_materials();
Ogre::MaterialPtr material_of(Surface surface);
bool has_shadow(Surface surface);
void upload(Surface surface, const Canvas& canvas);
/// Gives a pass the shaders of one variant.
void use_shaders(Ogre::Pass& pass, const std::string& variant);

}  // namespace wieven::viewer
