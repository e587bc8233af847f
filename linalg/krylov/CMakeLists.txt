sprue_library(DEVICE SOURCES cg.cpp USES linalg/sparse)
