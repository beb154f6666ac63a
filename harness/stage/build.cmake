find_package(assimp REQUIRED)

add_library(mesh_formats MODULE harness/stage/mesh_formats_module.cpp)
target_include_directories(mesh_formats PRIVATE harness)
target_link_libraries(mesh_formats PRIVATE assimp::assimp glm::glm)
set_target_properties(mesh_formats PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY lib/squall)
add_dependencies(squall mesh_formats)
install(TARGETS mesh_formats DESTINATION lib/squall)
