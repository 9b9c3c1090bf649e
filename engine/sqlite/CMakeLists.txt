find_path(SQLITE_FOLDER sqlite3.h REQUIRED)
find_library(SQLITE_LIBRARY sqlite3 REQUIRED)

ks_library(ks_sqlite . ks_base ${SQLITE_LIBRARY})
target_include_directories(ks_sqlite SYSTEM PUBLIC ${SQLITE_FOLDER})
