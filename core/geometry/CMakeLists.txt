sprue_library(
  SOURCES ends.cpp gaps.cpp listing.cpp measures.cpp selectors.cpp simplex.cpp size_field.cpp skin.cpp
  USES core/mesh)
