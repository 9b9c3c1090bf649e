# The kinds of target in this project. Each takes every source file below its folder.

function(ks_configure target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                         $<$<BOOL:${KS_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

function(ks_sources variable folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  list(FILTER files EXCLUDE REGEX "/main\\.cpp$")
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# ks_library(NAME FOLDER [DEPENDENCY...])
function(ks_library name folder)
  ks_sources(files ${folder})
  add_library(${name} STATIC ${files})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  ks_configure(${name})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# ks_tests(NAME FOLDER [DEPENDENCY...])
function(ks_tests name folder)
  ks_sources(files ${folder})
  if(NOT files)
    return()
  endif()
  add_executable(${name} ${files})
  ks_configure(${name})
  target_link_libraries(${name} PRIVATE ks_test_support ${ARGN})
  # Optimising test code costs far more build time than it saves in running.
  target_compile_options(${name} PRIVATE -O0)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()
