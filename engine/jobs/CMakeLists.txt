ks_library(ks_jobs . ks_import ks_analysis ks_runner)
add_dependencies(ks_jobs kernelscope-runner)
