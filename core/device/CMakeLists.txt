sprue_library(DEVICE SOURCES arrays.cpp census.cpp keeping.cpp lanes.cpp limits.cpp profile.cpp session.cpp USES core/results)
