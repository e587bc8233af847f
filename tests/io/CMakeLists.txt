add_subdirectory(deck)
add_subdirectory(mesh)
add_subdirectory(output)
add_subdirectory(report)
