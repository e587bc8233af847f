sprue_library(DEVICE SOURCES domain.cpp USES core/halo core/partition)
