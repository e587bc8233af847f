sprue_library(DEVICE SOURCES settings.cpp solver.cpp USES linalg/amg linalg/krylov)
