ks_library(ks_run . ks_store ks_analysis)
