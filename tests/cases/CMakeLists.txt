# Each folder with a case.yaml is a test. Most are meshed by Gmsh.
if(NOT SPRUE_GMSH)
  return()
endif()

file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */case.yaml)
list(TRANSFORM cases REPLACE /case.yaml "")
foreach(case IN LISTS cases)
  add_test(NAME case.${case} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND ${SPRUE_PYTHON} accept --program "'$<TARGET_FILE:sprue>'" ${case})
endforeach()
add_test(NAME example.panel COMMAND sprue check ${PROJECT_SOURCE_DIR}/examples/panel/deck.yaml)
set_tests_properties(example.panel PROPERTIES PASS_REGULAR_EXPRESSION "27,349 nodes.*ready to run")
