# The report page's files, which the program inlines into each page that it writes.
file(CREATE_LINK ${CMAKE_CURRENT_LIST_DIR}/page ${PROJECT_BINARY_DIR}/share/squall/page SYMBOLIC)
install(DIRECTORY ${CMAKE_CURRENT_LIST_DIR}/page DESTINATION share/squall
        FILES_MATCHING PATTERN *.html PATTERN *.css PATTERN *.js)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/SquallScenes.cmake DESTINATION share/squall/cmake)
