add_test(NAME source-rules COMMAND ${SPRUE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_source_rules.py)
add_test(NAME launcher COMMAND ${SPRUE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_launcher.py)
