add_executable(sprue-mesher confinement.cpp main.cpp meshing.cpp session.cpp step.cpp)
target_link_libraries(sprue-mesher PRIVATE sprue_core_geometry Gmsh::Gmsh Seccomp::Seccomp fmt::fmt)
sprue_source_settings(sprue-mesher FALSE)
