sprue_library(SOURCES symmetric.cpp USES core/base LIBRARIES Eigen3::Eigen)
