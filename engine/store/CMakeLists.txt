find_package(SQLite3 REQUIRED)

ks_library(ks_store . ks_model SQLite::SQLite3)
