sprue_library(DEVICE SOURCES chebyshev.cpp row_scale.cpp USES linalg/sparse)
