set(read_by io/deck io/folder io/matrix io/mesh)
sprue_tests(samples SOURCES parsers.cpp samples_test.cpp USES ${read_by} physics/flow physics/kinetics physics/laminate)
set_property(SOURCE samples_test.cpp PROPERTY COMPILE_DEFINITIONS SPRUE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

if(NOT SPRUE_FUZZER)
  add_library(sprue_test_fuzzer OBJECT fuzzer.cpp) # so that the linter sees it
  target_link_libraries(sprue_test_fuzzer PRIVATE sprue_core_base)
  return()
endif()

# The physics' readers are compiled here, which spares the fuzzer their kernels.
set(readers chemistry/equation chemistry/fields chemistry/mechanism chemistry/rate_forms chemistry/reactions
  flow/rheometer_file flow/rheometer_header kinetics/case kinetics/states_table laminate/direction_file)
list(TRANSFORM readers REPLACE ".+" "${PROJECT_SOURCE_DIR}/physics/\\0.cpp")
sprue_folder_targets(libraries ${read_by})
add_executable(fuzzer fuzzer.cpp parsers.cpp ${readers})
target_link_libraries(fuzzer PRIVATE ${libraries})
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
