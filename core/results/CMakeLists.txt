sprue_library(SOURCES packing.cpp quantities.cpp results.cpp USES core/input)
