sprue_library(DEVICE
  SOURCES cell_matrix.cpp cell_probes.cpp control_keys.cpp deck_rules.cpp energy.cpp energy_fields.cpp
    energy_measures.cpp labelled_mesh.cpp march.cpp materials.cpp probe.cpp reporting.cpp sampling.cpp settling.cpp
    starter.cpp tallies.cpp thermal_keys.cpp thermal_rim.cpp
  USES core/fem core/fv core/geometry core/results linalg/solver)
