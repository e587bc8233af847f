sprue_library(DEVICE SOURCES darcy.cpp flip_edges.cpp prepare.cpp structure.cpp USES physics/common)
