add_executable(sprue-mesher main.cpp meshing.cpp session.cpp step.cpp)
target_link_libraries(sprue-mesher PRIVATE sprue_core_geometry Gmsh::Gmsh fmt::fmt)
sprue_source_settings(sprue-mesher FALSE)
