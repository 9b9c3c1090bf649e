ks_library(ks_store . ks_analysis ks_sqlite)
