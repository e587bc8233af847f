sprue_tests(deck SOURCES keys_test.cpp kinds_test.cpp override_test.cpp sample_deck.cpp yaml_test.cpp USES io/deck)
