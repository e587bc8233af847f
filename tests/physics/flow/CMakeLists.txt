sprue_tests(flow DEVICE RANKS 1 3
  SOURCES closed_form_test.cpp energy_test.cpp failure_test.cpp invariance_test.cpp manufactured_test.cpp
    restart_test.cpp
  USES physics/flow LIBRARIES sprue_test_runs)
