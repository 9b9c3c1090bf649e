# Checks on the project as a whole.
set(here ${CMAKE_CURRENT_SOURCE_DIR})

set(engine_libraries ks_base ks_model ks_protocol ks_catalog ks_plan ks_sqlite ks_inspect ks_compile ks_runner ks_analysis ks_store ks_import ks_jobs)
list(TRANSFORM engine_libraries REPLACE ".+" "$<TARGET_FILE:\\0>")
add_test(NAME Layers.TheEngineHasNoQt
         COMMAND bash ${here}/engine_has_no_qt.sh ${PROJECT_SOURCE_DIR} ${engine_libraries})

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages})
  file(STRINGS ${page} blocks REGEX "^ *```sh *$")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  if(blocks)
    get_filename_component(name ${page} NAME)
    add_test(NAME Manual.TheCommandsWorkIn/${name}
             COMMAND bash ${here}/run_doc_examples.sh ${page} ${PROJECT_BINARY_DIR})
    set_tests_properties(Manual.TheCommandsWorkIn/${name} PROPERTIES TIMEOUT 600)
  endif()
endforeach()
