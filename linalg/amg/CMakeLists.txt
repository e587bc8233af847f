sprue_library(DEVICE
  SOURCES aggregation.cpp coarsening.cpp coarsest.cpp direct.cpp independent_set.cpp merging.cpp
    multigrid.cpp symmetric_part.cpp
  USES linalg/dense linalg/relax)
