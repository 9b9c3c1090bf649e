# What `cmake --install` adds to the component `runner`, and the two Debian packages.

if(NOT KS_RUNNER_ONLY)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME app)
  set(resources ${PROJECT_SOURCE_DIR}/resources)
  install(TARGETS kernelscope DESTINATION bin)
  install(FILES ${resources}/desktop/kernelscope.desktop DESTINATION share/applications)
  install(FILES ${resources}/desktop/kernelscope.xml DESTINATION share/mime/packages)
  install(FILES ${resources}/icons/kernelscope.svg DESTINATION share/icons/hicolor/scalable/apps)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/kernelscope)
  install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/kernelscope)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/kernelscope RENAME copyright)

  # The build tree gets these too, so that the program finds them there in the same way.
  file(GLOB demos CONFIGURE_DEPENDS ${resources}/*.kscope.zst)
  file(GLOB_RECURSE examples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/examples/*)
  file(COPY ${demos} DESTINATION ${PROJECT_BINARY_DIR}/share/kernelscope)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${demos})
  foreach(example ${examples})
    configure_file(${PROJECT_SOURCE_DIR}/${example} ${PROJECT_BINARY_DIR}/share/kernelscope/${example} COPYONLY)
  endforeach()
  install(FILES ${demos} DESTINATION share/kernelscope)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION share/kernelscope)

  set(completion ${CMAKE_CURRENT_BINARY_DIR}/completion)
  add_custom_command(OUTPUT ${completion}.bash ${completion}.zsh ${completion}.fish
                     COMMAND kernelscope completion bash > ${completion}.bash
                     COMMAND kernelscope completion zsh > ${completion}.zsh
                     COMMAND kernelscope completion fish > ${completion}.fish
                     DEPENDS kernelscope)
  add_custom_target(completions ALL DEPENDS ${completion}.bash)
  install(FILES ${completion}.bash DESTINATION share/bash-completion/completions RENAME kernelscope)
  install(FILES ${completion}.zsh DESTINATION share/zsh/vendor-completions RENAME _kernelscope)
  install(FILES ${completion}.fish DESTINATION share/fish/vendor_completions.d RENAME kernelscope.fish)
endif()
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/kernelscope-runner RENAME copyright
        COMPONENT runner)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The KernelScope project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/debian.cmake)
set(CPACK_KS_RUNNER_ONLY ${KS_RUNNER_ONLY})
set(CPACK_STRIP_FILES ON)
include(CPack)

add_custom_target(package_runner COMMAND ${CMAKE_CPACK_COMMAND} -D CPACK_KS_RUNNER_ONLY=ON
                  WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
