# Someone else's project, which uses an installed Wieven.
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)
find_package(wieven 0.1 REQUIRED)
add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE wieven::wieven)
