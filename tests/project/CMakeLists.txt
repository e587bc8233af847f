add_test(NAME source-rules COMMAND ${SPRUE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_source_rules.py)
add_test(NAME launcher COMMAND ${SPRUE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_launcher.py)
if(SPRUE_GMSH AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  add_test(NAME install COMMAND ${SPRUE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_install.py ${PROJECT_BINARY_DIR})
endif()

# The test above builds this example as its user would. Here it is only shown to the linter.
set(example ${PROJECT_SOURCE_DIR}/examples/own-physics)
add_library(sprue_example_cure OBJECT ${example}/cure.cpp ${example}/main.cpp)
target_link_libraries(sprue_example_cure PRIVATE sprue_core_base)
sprue_compile_settings(sprue_example_cure TRUE)
