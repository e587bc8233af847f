sprue_library(DEVICE
  SOURCES case.cpp describe.cpp fluid_deck.cpp keys.cpp prepare.cpp report.cpp zone.cpp
  USES physics/common)
