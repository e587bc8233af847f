sprue_tests(predict RANKS 1 SOURCES timing_test.cpp USES apps/predict)
