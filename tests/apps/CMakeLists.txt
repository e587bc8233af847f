add_test(NAME command-line COMMAND ${SPRUE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_command_line.py $<TARGET_FILE:sprue> 1)
add_test(NAME command-line.3-ranks
  COMMAND ${SPRUE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_command_line.py $<TARGET_FILE:sprue> 3)
if(SPRUE_GMSH)
  add_test(NAME examples COMMAND ${SPRUE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_examples.py $<TARGET_FILE:sprue>)
  add_test(NAME first-deck COMMAND ${SPRUE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_new.py $<TARGET_FILE:sprue>)
endif()
