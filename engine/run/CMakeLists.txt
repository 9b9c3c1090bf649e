ks_library(ks_run . ks_import ks_compile)
add_dependencies(ks_run kernelscope-runner)
