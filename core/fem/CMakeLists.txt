sprue_library(DEVICE SOURCES graph.cpp locate.cpp USES core/domain)
