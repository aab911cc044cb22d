// The picture on each surface.
#pragma once

#include "viewer/art/canvas.hpp"

namespace wieven::viewer {

Canvas paint(Surface surface);

/// The parts of the foliage picture.
enum class Plant : std::uint8_t { fern, bramble, grass, twigs, oak, pine, birch, thicket };
Frame frame_of(Plant plant);
/// The share of its frame's width that a plant needs, at its root and at its tip. Empty corners
/// would cost a software renderer as much as leaves do.
vec2 widths_of(Plant plant);
Canvas paint_foliage();

/// The halves of the ghost picture.
inline constexpr Frame cloth_frame{{0.01F, 0.01F}, {0.49F, 0.99F}};
inline constexpr Frame face_frame{{0.51F, 0.01F}, {0.99F, 0.99F}};

}  // namespace wieven::viewer
