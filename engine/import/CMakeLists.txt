find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

ks_library(ks_import . ks_plan ks_store simdjson::simdjson ZLIB::ZLIB ${ZSTD_LIBRARY})
