sprue_library(DEVICE SOURCES connectivity.cpp face_mean.cpp geometry.cpp gradients.cpp mesh.cpp rolls.cpp USES core/domain)
target_compile_options(sprue_core_fv PRIVATE -Wno-psabi)
