sprue_library(DEVICE SOURCES anderson.cpp basis.cpp cg.cpp gmres.cpp USES linalg/dense linalg/sparse)
