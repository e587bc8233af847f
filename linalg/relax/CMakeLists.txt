sprue_library(DEVICE SOURCES chebyshev.cpp jacobi.cpp USES linalg/sparse)
