sprue_library(DEVICE
  SOURCES case.cpp keys.cpp prepare.cpp report.cpp
  USES physics/common)
