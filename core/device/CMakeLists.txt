sprue_library(DEVICE SOURCES arrays.cpp session.cpp USES core/input)
