// The GLSL beside this file, compiled into the program. A #define picks each surface's variant.
#pragma once

namespace wieven::viewer {

extern const char* const vertex_shader;
extern const char* const fragment_shader;

}  // namespace wieven::viewer
