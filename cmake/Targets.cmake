# How a folder becomes a target.

# Flags that every target shares. With `device`, its files see Kokkos, and go through nvcc in the cuda preset.
function(sprue_compile_settings target device)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -fno-math-errno)
  if(device)
    target_link_libraries(${target} PRIVATE Sprue::Trilinos)
    set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "${SPRUE_DEVICE_LAUNCHER}")
  endif()
endfunction()

function(sprue_source_settings target device)
  sprue_compile_settings(${target} ${device})
  if(SPRUE_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# Turns folders such as core/base into their targets, sprue_core_base.
function(sprue_folder_targets result)
  list(TRANSFORM ARGN REPLACE "/" "_")
  list(TRANSFORM ARGN PREPEND sprue_)
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

# sprue_library([DEVICE] SOURCES file... [HOST_SOURCES file...] [USES folder...] [LIBRARIES target...])
#
# Makes the current folder a library. USES names the folders that it may include, directly or through them; a test
# holds the #include lines to that. LIBRARIES are other people's, and stay out of the folder's headers.
# HOST_SOURCES are those of a DEVICE folder that never see Kokkos, and so are spared the device's compiler.
function(sprue_library)
  cmake_parse_arguments(arg "DEVICE" "" "SOURCES;HOST_SOURCES;USES;LIBRARIES" ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  sprue_folder_targets(target ${folder})
  sprue_folder_targets(used ${arg_USES})
  add_library(${target} STATIC ${arg_SOURCES})
  set_property(GLOBAL APPEND PROPERTY SPRUE_LIBRARIES ${target})
  target_link_libraries(${target} PUBLIC ${used} PRIVATE ${arg_LIBRARIES})
  sprue_source_settings(${target} ${arg_DEVICE})
  if(arg_HOST_SOURCES)
    add_library(${target}_host OBJECT ${arg_HOST_SOURCES})
    target_link_libraries(${target}_host PRIVATE ${used} ${arg_LIBRARIES})
    sprue_source_settings(${target}_host FALSE)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_host>)
  endif()
endfunction()

# sprue_wraps_trilinos(FILE [QUICKLY])
#
# For a file that instantiates Trilinos's large templates, in which g++ finds faults even as system headers.
# QUICKLY optimises less, where the code is large and little of a run's time is spent in it.
function(sprue_wraps_trilinos file)
  set_property(SOURCE ${file} APPEND PROPERTY COMPILE_OPTIONS -Wno-maybe-uninitialized)
  if(ARGN STREQUAL QUICKLY)
    set_property(SOURCE ${file} APPEND PROPERTY COMPILE_OPTIONS -O1)
  endif()
endfunction()
