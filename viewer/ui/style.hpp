// The lettering and colours of everything that is drawn over the scene.
#pragma once

#include <imgui.h>

#include <string>

namespace wieven::viewer {

inline constexpr ImU32 bone = IM_COL32(226, 222, 208, 255);
inline constexpr ImU32 ash = IM_COL32(150, 160, 170, 255);
inline constexpr ImU32 amber = IM_COL32(240, 190, 105, 255);
inline constexpr ImU32 blood = IM_COL32(205, 62, 52, 255);
inline constexpr ImU32 frost = IM_COL32(150, 205, 235, 255);
inline constexpr ImU32 night = IM_COL32(6, 9, 14, 255);

ImU32 faded(ImU32 colour, float opacity);

/// Loads the fonts and sets the colours, once.
void dress_panels();
/// Scales the lettering and the spacing to the window, before each frame.
void fit_panels(int width, int height);
/// The height of a line of text, which every size on screen is a multiple of.
float em();

/// Text straight onto the scene. `anchor` is 0 to start at `at`, 0.5 to centre on it, 1 to end.
void letter(const std::string& text, ImVec2 at, ImU32 colour, float anchor = 0, float scale = 1);

/// A window without a frame, `width` ems wide. The point `pivot` of it lies at `place` of the
/// screen; both are shares. `scale` is its lettering's.
void begin_panel(const char* name, ImVec2 place, ImVec2 pivot, float width, float scale = 1);
void end_panel();
void heading(const std::string& text, ImU32 colour = bone);
/// Wrapped, and never taken for a format.
void paragraph(const std::string& text, ImU32 colour = bone);

/// Minutes and seconds.
std::string clock_text(int tick);

}  // namespace wieven::viewer
