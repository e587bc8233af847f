sprue_tests(study RANKS 1 3 SOURCES sampling_test.cpp study_test.cpp USES apps/study)
