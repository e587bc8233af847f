sprue_library(DEVICE SOURCES connectivity.cpp face_mean.cpp geometry.cpp gradients.cpp mesh.cpp rolls.cpp USES core/domain)
