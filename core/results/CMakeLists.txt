sprue_library(SOURCES results.cpp USES core/base)
