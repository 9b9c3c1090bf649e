find_package(SQLite3 REQUIRED)

ks_library(ks_store . ks_analysis SQLite::SQLite3)
