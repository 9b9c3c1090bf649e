find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

ks_library(ks_import . ks_plan ks_store ICU::uc ICU::i18n ZLIB::ZLIB ${ZSTD_LIBRARY})
