sprue_library(DEVICE
  SOURCES tpetra_matrix.cpp arranged.cpp assembled_matrix.cpp blocks.cpp components.cpp ghost_rows.cpp
    hints.cpp matrix.cpp product.cpp submatrix.cpp
  USES core/halo)
sprue_wraps_trilinos(tpetra_matrix.cpp QUICKLY)
target_compile_options(sprue_linalg_sparse PRIVATE -Wno-psabi)
