sprue_library(SOURCES arguments.cpp command_line.cpp program.cpp version.cpp
  USES apps/predict apps/solve LIBRARIES CLI11::CLI11)
sprue_library_versions(versions)
set_property(SOURCE version.cpp PROPERTY COMPILE_DEFINITIONS "SPRUE_LIBRARY_VERSIONS=\"${versions}\"")

add_executable(sprue main.cpp)
target_link_libraries(sprue PRIVATE sprue_apps_sprue sprue_physics)

add_executable(sprue-bench bench_main.cpp)
target_link_libraries(sprue-bench PRIVATE sprue_apps_sprue sprue_apps_bench sprue_physics CLI11::CLI11)

foreach(program IN ITEMS sprue sprue-bench)
  sprue_source_settings(${program} FALSE)
  if(SPRUE_GMSH)
    add_dependencies(${program} sprue-mesher)
  endif()
endforeach()
