cmake_minimum_required(VERSION 3.22)
project(KernelScope VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "A workbench for measuring, comparing and tracing GPU kernels")

option(KS_RUNNER_ONLY "Build only kernelscope-runner, which needs neither Qt nor SQLite" OFF)
option(KS_BUILD_TESTS "Build the tests" OFF)
option(KS_BUILD_BENCHMARKS "Build the programs in tests/bench" OFF)
option(KS_BUILD_FUZZERS "Build the programs in tests/fuzz (needs Clang)" OFF)
option(KS_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)
set(KS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

include(GNUInstallDirs)
include(cmake/Settings.cmake)
include(cmake/Targets.cmake)

add_subdirectory(engine)
if(NOT KS_RUNNER_ONLY)
  find_package(Qt6 REQUIRED COMPONENTS Widgets Svg PrintSupport)
  add_subdirectory(widgets)
  add_subdirectory(app)
  enable_testing()
  add_subdirectory(tests)
endif()
add_subdirectory(packaging)
