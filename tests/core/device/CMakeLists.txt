sprue_tests(device DEVICE KERNELS RANKS 1 3
  SOURCES arrays_test.cpp fem_test.cpp fv_test.cpp layout_test.cpp
  USES core/fem core/fv LIBRARIES sprue_test_meshes)
