sprue_library(SOURCES decimal_commas.cpp deck.cpp override.cpp yaml.cpp USES core/input LIBRARIES yaml-cpp)
