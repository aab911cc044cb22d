# Each *_bench.cpp is a program that prints its figures as JSON; bench.py runs them in turn.
add_custom_target(benchmarks)
file(GLOB bench_sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source ${bench_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE wieven)
  add_dependencies(benchmarks ${name})
endforeach()
