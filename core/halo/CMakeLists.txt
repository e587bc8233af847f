sprue_library(DEVICE SOURCES layout.cpp USES core/device)
sprue_wraps_trilinos(layout.cpp QUICKLY)
