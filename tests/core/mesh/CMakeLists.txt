sprue_tests(mesh SOURCES checks_test.cpp labels_test.cpp shapes_test.cpp USES core/mesh LIBRARIES sprue_test_meshes)
