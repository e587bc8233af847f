sprue_tests(output RANKS 1 3 SOURCES output_folder_test.cpp USES io/output)

add_executable(write-samples write_samples.cpp)
target_link_libraries(write-samples PRIVATE sprue_io_output)
sprue_compile_settings(write-samples FALSE)
add_dependencies(tests write-samples)

set(read_back ${SPRUE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_vtk_reader.py)
add_test(NAME vtk-reader COMMAND ${read_back} fields.vtu $<TARGET_FILE:write-samples>)
add_test(NAME vtk-reader.3-ranks
  COMMAND ${read_back} fields.pvtu ${MPIEXEC_EXECUTABLE} --oversubscribe -n 3 $<TARGET_FILE:write-samples>)
set_tests_properties(vtk-reader.3-ranks PROPERTIES TIMEOUT 600
  ENVIRONMENT "OMPI_ALLOW_RUN_AS_ROOT=1;OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1")
