sprue_tests(folder RANKS 1 3 SOURCES checkpoint_test.cpp claim_test.cpp USES io/folder)
