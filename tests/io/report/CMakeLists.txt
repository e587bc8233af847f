sprue_tests(report RANKS 1 3 SOURCES report_test.cpp USES io/report LIBRARIES sprue_test_meshes)
