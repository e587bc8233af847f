sprue_library(SOURCES quantities.cpp results.cpp USES core/input)
