# Each NAME_bench.cpp is a program of its own. docs/performance.md says how to run them.
file(GLOB programs CONFIGURE_DEPENDS *_bench.cpp)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  ks_configure(${name})
  target_link_libraries(${name} PRIVATE ks_app)
endforeach()

find_package(simdjson REQUIRED)
find_package(benchmark REQUIRED)
target_link_libraries(chrome_parser_bench PRIVATE simdjson::simdjson benchmark::benchmark)
