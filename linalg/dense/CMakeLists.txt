sprue_library(SOURCES general.cpp symmetric.cpp USES core/base LIBRARIES Eigen3::Eigen)
