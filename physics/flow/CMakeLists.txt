sprue_library(DEVICE
  SOURCES blocks.cpp case.cpp closures.cpp coupled.cpp describe.cpp equations.cpp fluid_deck.cpp fluxes.cpp gauges.cpp
    keys.cpp measures.cpp melt.cpp model.cpp picard.cpp prepare.cpp report.cpp simple.cpp viscosity.cpp warmth.cpp
    starter.cpp zone.cpp
  USES physics/common)
