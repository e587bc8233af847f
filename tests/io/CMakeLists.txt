add_subdirectory(deck)
add_subdirectory(mesh)
add_subdirectory(output)
