# Tiles embed base64, and compression.cpp unpacks zstd.
pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET libcrypto libzstd)
target_link_libraries(squall_core PRIVATE PkgConfig::CODECS)
set_source_files_properties(harness/world/ice_volumes.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno")
