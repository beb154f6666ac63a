pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
target_link_libraries(squall_core PRIVATE PkgConfig::DEFLATE)
set_source_files_properties(harness/image/differences.cpp harness/image/flip.cpp
                            PROPERTIES COMPILE_OPTIONS "-O3;-ffast-math")
set_source_files_properties(harness/image/png_filters.cpp harness/image/png_writer.cpp PROPERTIES COMPILE_OPTIONS -O3)

pkg_check_modules(OIIO REQUIRED IMPORTED_TARGET OpenImageIO libwebp)
add_library(other_formats MODULE harness/image/other_formats_module.cpp)
target_include_directories(other_formats PRIVATE harness)
target_link_libraries(other_formats PRIVATE PkgConfig::OIIO fmt::fmt glm::glm)
set_target_properties(other_formats PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY lib/squall)
add_dependencies(squall other_formats)
install(TARGETS other_formats DESTINATION lib/squall)
