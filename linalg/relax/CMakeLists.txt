sprue_library(DEVICE SOURCES chebyshev.cpp colouring.cpp gauss_seidel.cpp row_scale.cpp USES linalg/sparse)
target_compile_options(sprue_linalg_relax PRIVATE -Wno-psabi)
