sprue_tests(input SOURCES expression_test.cpp thermal_values_test.cpp values_test.cpp USES core/input)
