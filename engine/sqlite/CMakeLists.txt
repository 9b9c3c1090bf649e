find_package(SQLite3 REQUIRED)

ks_library(ks_sqlite . ks_base SQLite::SQLite3)
