ks_library(ks_store . ks_model ks_sqlite)
