sprue_tests(linalg DEVICE KERNELS RANKS 1 3
  SOURCES batched_test.cpp format_test.cpp general_test.cpp grid.cpp least_squares_test.cpp masked_test.cpp
    methods_test.cpp solver_test.cpp sparse_test.cpp
  USES linalg/masked)
