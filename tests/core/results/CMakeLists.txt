sprue_tests(results SOURCES results_test.cpp USES core/results)
