if(KS_BUILD_TESTS)
  find_package(GTest REQUIRED)
  find_package(Qt6 REQUIRED COMPONENTS Test)
  include(GoogleTest)

  ks_library(ks_test_support support ks_model GTest::gtest GTest::gmock)
  target_compile_definitions(ks_test_support PRIVATE
                             KS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KS_BINARY_DIR="${PROJECT_BINARY_DIR}")

  ks_tests(base_tests engine/base ks_base GTest::gtest_main)
  ks_tests(model_tests engine/model ks_model GTest::gtest_main)
  ks_tests(analysis_tests engine/analysis ks_analysis GTest::gtest_main)
  ks_tests(store_tests engine/store ks_store GTest::gtest_main)
  ks_tests(import_tests engine/import ks_import ks_analysis GTest::gtest_main)
  ks_tests(protocol_tests engine/protocol ks_protocol GTest::gtest_main)
  ks_tests(runner_tests engine/runner ks_runner GTest::gtest_main)
  ks_tests(job_tests engine/jobs ks_jobs GTest::gtest_main)
  ks_tests(workload_tests engine/workloads GTest::gtest_main ${CMAKE_DL_LIBS})
  target_include_directories(workload_tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/workloads/include)
  ks_tests(widget_tests widgets ks_widgets ks_import Qt6::Test)
  ks_tests(window_tests app/window ks_app Qt6::Test)
  add_dependencies(window_tests kernelscope)

  # These run the built program.
  find_package(nlohmann_json REQUIRED)
  ks_tests(cli_tests app/commands ks_store ks_analysis nlohmann_json::nlohmann_json GTest::gtest_main)
  add_dependencies(cli_tests kernelscope)

  add_subdirectory(project)
endif()

if(KS_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(KS_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
