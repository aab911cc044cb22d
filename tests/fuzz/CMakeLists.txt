# One program; WIEVEN_FUZZ_LOADER says which loader it feeds.
add_executable(fuzzers loaders.cpp)
target_link_libraries(fuzzers PRIVATE wieven)
target_link_options(fuzzers PRIVATE -fsanitize=fuzzer)

# libFuzzer as a library, for the graph loaders, which are written in Python.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} --print-runtime-dir OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
file(GLOB engine ${runtime}/../*/libclang_rt.fuzzer_no_main*.a)
add_library(engine SHARED counters.cpp)
set_target_properties(engine PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "" CXX_VISIBILITY_PRESET default)
target_link_libraries(engine PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,${engine}> Threads::Threads)
add_dependencies(fuzzers engine)
