sprue_library(DEVICE
  SOURCES arrivals.cpp conditions.cpp drains.cpp events.cpp fill.cpp gate_control.cpp history.cpp model.cpp
    mould.cpp pieces.cpp ports.cpp sensors.cpp spill.cpp stepper.cpp wet_set.cpp wet_system.cpp
    case.cpp keys.cpp prepare.cpp report.cpp
  USES physics/laminate)
