find_package(Python 3.11 COMPONENTS Interpreter Development.Module REQUIRED)
find_package(pybind11 CONFIG REQUIRED)
file(GLOB module_sources CONFIGURE_DEPENDS native/*.cpp)
pybind11_add_module(_core NO_EXTRAS ${module_sources})
target_link_libraries(_core PRIVATE wieven)
target_compile_options(_core PRIVATE -O1)  # Glue: it need only be quick to compile.
if(SKBUILD)
  install(TARGETS _core DESTINATION wieven)
else()
  # In a checkout the package is used where it lies.
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/wieven)
endif()
