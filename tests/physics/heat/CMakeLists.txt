sprue_tests(heat DEVICE RANKS 1 3
  SOURCES conduction_test.cpp convection_test.cpp settling_test.cpp
  USES physics/heat LIBRARIES sprue_test_runs)
