find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

ks_library(ks_app . ks_widgets ks_import ks_jobs CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(ks_app PROPERTIES AUTOMOC ON)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(ks_app icons BASE ${resources} PREFIX / FILES ${icons})

add_executable(kernelscope main.cpp)
ks_configure(kernelscope)
target_link_libraries(kernelscope PRIVATE ks_app)
