find_package(GTest REQUIRED)

# Debian's Python is the one that has Debian's packages.
find_program(SPRUE_PYTHON python3 HINTS /usr/bin REQUIRED)

add_custom_target(tests)

# sprue_tests(NAME [DEVICE] [KERNELS] [RANKS count...] SOURCES file... USES folder... [LIBRARIES target...])
#
# Builds bin/test-NAME and has CTest run it on each number of ranks (by default, one).
# DEVICE starts the device first, and KERNELS lets the sources include Kokkos.
function(sprue_tests name)
  cmake_parse_arguments(arg "DEVICE;KERNELS" "" "RANKS;SOURCES;USES;LIBRARIES" ${ARGN})
  sprue_folder_targets(used ${arg_USES})
  add_executable(test-${name} ${arg_SOURCES})
  target_link_libraries(test-${name} PRIVATE ${used} ${arg_LIBRARIES}
    $<IF:$<BOOL:${arg_DEVICE}>,sprue_test_device_main,sprue_test_host_main>)
  sprue_compile_settings(test-${name} ${arg_KERNELS})
  # Tests spend their time in the libraries, so they are built for a quick compile.
  target_compile_options(test-${name} PRIVATE -O0)
  add_dependencies(tests test-${name})
  if(NOT arg_RANKS)
    set(arg_RANKS 1)
  endif()
  foreach(ranks IN LISTS arg_RANKS)
    if(ranks EQUAL 1)
      add_test(NAME ${name} COMMAND test-${name})
      set_tests_properties(${name} PROPERTIES LABELS unit)
    else()
      add_test(NAME ${name}.${ranks}-ranks
        COMMAND ${MPIEXEC_EXECUTABLE} --oversubscribe -n ${ranks} $<TARGET_FILE:test-${name}>)
      set_tests_properties(${name}.${ranks}-ranks PROPERTIES LABELS unit TIMEOUT 1800
        ENVIRONMENT "OMPI_ALLOW_RUN_AS_ROOT=1;OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1")
    endif()
  endforeach()
endfunction()

add_subdirectory(support)
add_subdirectory(core)
add_subdirectory(linalg)
add_subdirectory(physics)
add_subdirectory(io)
add_subdirectory(apps)
add_subdirectory(fuzz)
add_subdirectory(cases)
add_subdirectory(project)
