# CPack reads this as it makes a package. `kernelscope` is complete by itself, so that one file installs
# it; `kernelscope-runner` is the part of it that a GPU server needs.

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Workloads are compiled on demand, so a compiler is needed at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nvidia-cuda-toolkit, hipcc, librocprim-dev")

if(CPACK_KS_RUNNER_ONLY)
  set(CPACK_PACKAGE_NAME kernelscope-runner)
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "The part of KernelScope that measures kernels, for GPU servers")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "KernelScope starts it from another machine, behind ssh or srun.")
  list(TRANSFORM CPACK_INSTALL_CMAKE_PROJECTS REPLACE "^ALL$" runner)
else()
  set(CPACK_PACKAGE_NAME kernelscope)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "It runs CUB and rocPRIM workloads, judges whether a change is faster or slower,
and opens the traces and tables of other tools, in a window or from a shell.")
  # Qt loads its platform plugins by name, where dpkg-shlibdeps cannot see them.
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", qt6-qpa-plugins")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, qt6-wayland, qt6-svg-plugins | libqt6svg6")
  set(CPACK_DEBIAN_PACKAGE_PROVIDES kernelscope-runner)
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS kernelscope-runner)
  set(CPACK_DEBIAN_PACKAGE_REPLACES kernelscope-runner)
endif()
