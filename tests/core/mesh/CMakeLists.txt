sprue_tests(mesh SOURCES checks_test.cpp shapes_test.cpp USES core/mesh)
