# What an install holds beside the program, and the Debian package of it. The layout under the prefix is fixed,
# since the program finds its files relative to itself.
set(manuals man bash zsh fish)
set(manual_paths man/man1/squall.1 bash-completion/completions/squall zsh/vendor-completions/_squall
                 fish/vendor_completions.d/squall.fish)
foreach(form path IN ZIP_LISTS manuals manual_paths)
  set(file ${PROJECT_BINARY_DIR}/share/${path})
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
  add_custom_command(OUTPUT ${file} COMMAND squall manual ${form} > ${file} DEPENDS squall VERBATIM)
  list(APPEND manual_files ${file})
  install(FILES ${file} DESTINATION share/${folder})
endforeach()
add_custom_target(manuals ALL DEPENDS ${manual_files})

install(TARGETS squall DESTINATION bin)
install(DIRECTORY shaders DESTINATION share/squall)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/squall)
install(DIRECTORY docs DESTINATION share/doc/squall)
# A first project. It leaves out the goldens, which `squall approve` makes.
install(DIRECTORY scenes DESTINATION share/squall/sample)
install(DIRECTORY fixtures DESTINATION share/squall/sample REGEX "/fixtures/(godot|mods|version-[0-9]+)$" EXCLUDE)
install(FILES squall.toml DESTINATION share/squall/sample)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The squall project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "reference renderer and regression harness for weather shaders")
set(CPACK_PACKAGE_DESCRIPTION "Draws Godot shaders and captured Luanti weather on software Vulkan, compares
the frames with golden images, and checks what it measured. It needs no GPU
and no display.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS mesa-vulkan-drivers)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "luanti-server | minetest-server, vulkan-validationlayers")
include(CPack)
