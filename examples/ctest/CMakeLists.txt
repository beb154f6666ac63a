# Registers squall's own suite with CTest, a test for each scene:
#   cmake -S examples/ctest -B build-example -DSQUALL_PROGRAM="$PWD/build/squall" && ctest --test-dir build-example
cmake_minimum_required(VERSION 3.20)
project(squall_scenes NONE)
enable_testing()

# An install has this file in share/squall/cmake.
include(../../cmake/SquallScenes.cmake)
squall_add_scenes(../../scenes)
