sprue_library(
  SOURCES check.cpp csv.cpp entry.cpp expression.cpp formula.cpp keys.cpp scanner.cpp section.cpp units.cpp values.cpp
  USES core/base)
