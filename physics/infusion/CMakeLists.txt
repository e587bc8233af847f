sprue_library(DEVICE
  SOURCES bands.cpp case.cpp cost.cpp describe.cpp keys.cpp model.cpp port_deck.cpp prepare.cpp report.cpp
    schedule.cpp starter.cpp conditions.cpp mould.cpp node_sets.cpp pieces.cpp placing.cpp ports.cpp sensors.cpp supply.cpp
    ages.cpp air.cpp bag.cpp conductances.cpp drains.cpp heads.cpp ledger.cpp responses.cpp spill.cpp stepper.cpp
    voids.cpp wet_set.cpp wet_system.cpp wet_system_keeping.cpp
    arrivals.cpp dry_places.cpp events.cpp fill.cpp gate_control.cpp history.cpp journal.cpp pace.cpp
  USES linalg/masked physics/laminate)
