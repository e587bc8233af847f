# Every library but Trilinos. cmake/debian-packages names the packages that hold them.

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(NLopt REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

# For libraries that ship no CMake package.
function(sprue_find_library target header library)
  string(MAKE_C_IDENTIFIER ${target} prefix)
  find_path(${prefix}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${prefix}_LIBRARY ${library} REQUIRED)
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION ${${prefix}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${prefix}_INCLUDE_DIR})
endfunction()

sprue_find_library(METIS::METIS metis.h metis)
sprue_find_library(xxHash::xxHash xxhash.h xxhash)
if(SPRUE_GMSH)
  sprue_find_library(Gmsh::Gmsh gmsh.h gmsh)
  sprue_find_library(Seccomp::Seccomp seccomp.h seccomp)
endif()

find_program(SPRUE_CCACHE ccache)
if(SPRUE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With paths taken relative to the checkout, every clone finds the same objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${SPRUE_CCACHE})
endif()
