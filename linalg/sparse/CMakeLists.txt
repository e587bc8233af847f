sprue_library(DEVICE
  SOURCES tpetra_matrix.cpp components.cpp ghost_rows.cpp matrix.cpp multiply.cpp product.cpp submatrix.cpp
  USES core/halo)
sprue_wraps_trilinos(multiply.cpp)
sprue_wraps_trilinos(tpetra_matrix.cpp QUICKLY)
