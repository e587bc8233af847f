sprue_library(SOURCES decimal_commas.cpp deck.cpp emit.cpp override.cpp yaml.cpp USES core/input LIBRARIES yaml-cpp)
