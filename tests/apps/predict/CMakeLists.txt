sprue_tests(predict RANKS 1 SOURCES copies_test.cpp timing_test.cpp USES apps/predict)
