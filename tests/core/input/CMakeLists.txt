sprue_tests(input SOURCES csv_test.cpp expression_test.cpp thermal_values_test.cpp values_test.cpp USES core/input)
