sprue_library(DEVICE SOURCES preconditioners.cpp settings.cpp solver.cpp USES linalg/amg linalg/krylov)
