sprue_library(SOURCES box.cpp description.cpp groups.cpp host_mesh.cpp USES core/base)
