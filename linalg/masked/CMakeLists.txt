sprue_library(DEVICE
  SOURCES cg.cpp cycle.cpp descent.cpp hierarchy.cpp marks.cpp sliced.cpp solver.cpp
  USES linalg/solver)
target_compile_options(sprue_linalg_masked PRIVATE -Wno-psabi)
