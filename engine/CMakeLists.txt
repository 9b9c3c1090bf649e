find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

ks_library(ks_base base fmt::fmt Threads::Threads ${CMAKE_DL_LIBS} ${XXHASH_LIBRARY})
target_compile_definitions(ks_base PUBLIC KS_VERSION="${PROJECT_VERSION}")
ks_library(ks_model model ks_base)
ks_library(ks_protocol protocol ks_model nlohmann_json::nlohmann_json)
ks_library(ks_catalog catalog ks_model)
ks_library(ks_compile compile ks_catalog ks_protocol)
ks_library(ks_runner runner ks_compile)

add_executable(kernelscope-runner runner/main.cpp)
ks_configure(kernelscope-runner)
target_link_libraries(kernelscope-runner PRIVATE ks_runner)
install(TARGETS kernelscope-runner COMPONENT runner)

# These are compiled where the GPU is, so they are installed as source. A build tree links to them.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/kernelscope)
foreach(folder gpu python workloads)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/kernelscope/${folder} SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/kernelscope COMPONENT runner)
endforeach()

if(KS_RUNNER_ONLY)
  return()
endif()

find_library(IBERTY_LIBRARY iberty REQUIRED)
ks_library(ks_analysis analysis ks_model nlohmann_json::nlohmann_json ${IBERTY_LIBRARY})
# libiberty's header defines macros with everyday names.
set_source_files_properties(analysis/kernels/demangle.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
ks_library(ks_plan plan ks_catalog ks_protocol)
add_subdirectory(sqlite)
add_subdirectory(store)
add_subdirectory(import)
add_subdirectory(jobs)
