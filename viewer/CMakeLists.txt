find_package(OGRE 1.12 CONFIG REQUIRED COMPONENTS Overlay)
find_package(SDL2 CONFIG REQUIRED)
find_package(OpenAL CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(Fontconfig REQUIRED)
find_path(WIEVEN_CAIRO_HEADERS cairo.h PATH_SUFFIXES cairo REQUIRED)
find_library(WIEVEN_CAIRO cairo REQUIRED)
find_library(WIEVEN_SNDFILE sndfile REQUIRED)

foreach(shader common.glsl surface.vert surface.frag)
  string(REPLACE "." "_" name ${shader})
  file(READ stage/${shader} ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS stage/${shader})
endforeach()
configure_file(stage/shaders.cpp.in shaders.cpp @ONLY)

file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS *.cpp)
add_executable(wieven-viewer ${viewer_sources} ${CMAKE_CURRENT_BINARY_DIR}/shaders.cpp)
target_include_directories(wieven-viewer SYSTEM PRIVATE ${WIEVEN_CAIRO_HEADERS})
target_compile_definitions(wieven-viewer PRIVATE WIEVEN_OGRE_PLUGINS="${OGRE_PLUGIN_DIR}")
# The renderer takes the time, not this code, which -O3 would only make slower to build.
target_compile_options(wieven-viewer PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(wieven-viewer PRIVATE
  wieven OgreMain OgreOverlay SDL2::SDL2 OpenAL::OpenAL CLI11::CLI11 glm::glm-header-only
  Fontconfig::Fontconfig ${WIEVEN_CAIRO} ${WIEVEN_SNDFILE})
set_target_properties(wieven-viewer PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS wieven-viewer RUNTIME DESTINATION bin)
