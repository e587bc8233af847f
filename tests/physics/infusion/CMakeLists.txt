sprue_tests(infusion DEVICE RANKS 1 3
  SOURCES accuracy_test.cpp air_test.cpp bad_input_test.cpp bag_test.cpp controls_test.cpp everything_test.cpp
    gates_test.cpp gravity_test.cpp invariance_test.cpp placing_test.cpp pot_life_test.cpp residency_test.cpp
    restart_test.cpp run.cpp
  USES physics/infusion LIBRARIES sprue_test_runs)
