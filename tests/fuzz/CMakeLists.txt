# One program; WIEVEN_FUZZ_LOADER says which loader it feeds.
add_executable(fuzzers loaders.cpp)
target_link_libraries(fuzzers PRIVATE wieven)
target_link_options(fuzzers PRIVATE -fsanitize=fuzzer)
