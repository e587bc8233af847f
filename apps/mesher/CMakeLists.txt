add_executable(sprue-mesher main.cpp meshing.cpp)
target_link_libraries(sprue-mesher PRIVATE Gmsh::Gmsh fmt::fmt)
sprue_source_settings(sprue-mesher FALSE)
