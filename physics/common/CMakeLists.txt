sprue_library(DEVICE SOURCES probe.cpp USES core/fem core/results linalg/solver)
