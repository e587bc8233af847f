sprue_library(DEVICE SOURCES layout.cpp mail.cpp pigeonholes.cpp USES core/device)
