find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

ks_library(ks_base base fmt::fmt Threads::Threads)
target_compile_definitions(ks_base PUBLIC KS_VERSION="${PROJECT_VERSION}")
ks_library(ks_model model ks_base)

if(KS_RUNNER_ONLY)
  return()
endif()

find_package(nlohmann_json REQUIRED)
ks_library(ks_analysis analysis ks_model nlohmann_json::nlohmann_json)
add_subdirectory(store)
add_subdirectory(import)
add_subdirectory(run)
