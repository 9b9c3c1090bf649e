# Each NAME_fuzz.cpp is a libFuzzer program.
file(GLOB programs CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  ks_configure(${name})
  target_link_libraries(${name} PRIVATE ks_jobs ks_analysis)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
