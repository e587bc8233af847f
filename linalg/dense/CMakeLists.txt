sprue_library(SOURCES general.cpp least_squares.cpp symmetric.cpp USES core/base LIBRARIES Eigen3::Eigen)
