# Language, optimisation and output settings shared by every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Parsing Qt and standard headers is most of a file's compile time, so files are compiled in groups.
option(CMAKE_UNITY_BUILD "Compile source files in groups" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16 CACHE STRING "Source files in a group; 0 for a whole target")

if(KS_SANITIZE)
  # -g1 names inlined functions, which tests/tsan.supp relies on.
  add_compile_options(-fsanitize=${KS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${KS_SANITIZE})
endif()
if(KS_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
