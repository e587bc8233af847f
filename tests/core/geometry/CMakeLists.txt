sprue_tests(geometry SOURCES gaps_test.cpp selectors_test.cpp size_field_test.cpp
  USES core/geometry LIBRARIES sprue_test_meshes)
