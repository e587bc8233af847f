# Sets `result` to the versions of the libraries for --version, as the text of a C++ string with a line for each.

# The values of the macros that match `pattern` in a header, joined by dots.
function(sprue_version_in result header pattern)
  file(STRINGS ${header} lines REGEX "^#define[ \t]+(${pattern})[ \t]")
  list(TRANSFORM lines REPLACE "^#define[ \t]+[A-Z_]+[ \t]+\"?([0-9.]+).*" "\\1")
  list(JOIN lines . version)
  set(${result} ${version} PARENT_SCOPE)
endfunction()

function(sprue_library_versions result)
  sprue_version_in(kokkos ${kokkos_config} KOKKOS_VERSION)
  math(EXPR major "${kokkos} / 10000")
  math(EXPR minor "${kokkos} / 100 % 100")
  math(EXPR patch "${kokkos} % 100")
  sprue_version_in(metis ${METIS__METIS_INCLUDE_DIR}/metis.h "METIS_VER_[A-Z]+")
  sprue_version_in(xxhash ${xxHash__xxHash_INCLUDE_DIR}/xxhash.h "XXH_VERSION_(MAJOR|MINOR|RELEASE)")
  set(lines "Trilinos ${Trilinos_VERSION}" "Kokkos ${major}.${minor}.${patch}")
  if(SPRUE_BACKEND STREQUAL cuda)
    list(APPEND lines "CUDA ${CUDAToolkit_VERSION}")
  endif()
  if(SPRUE_GMSH)
    sprue_version_in(gmsh ${Gmsh__Gmsh_INCLUDE_DIR}/gmsh.h "GMSH_API_VERSION")
    list(APPEND lines "Gmsh API ${gmsh}")
  endif()
  list(APPEND lines "METIS ${metis}" "NLopt ${NLopt_VERSION}" "Eigen ${Eigen3_VERSION}" "yaml-cpp ${yaml-cpp_VERSION}"
    "nlohmann-json ${nlohmann_json_VERSION}" "fmt ${fmt_VERSION}" "CLI11 ${CLI11_VERSION}" "xxHash ${xxhash}"
    "zlib ${ZLIB_VERSION_STRING}" "${CMAKE_CXX_COMPILER_ID} C++ ${CMAKE_CXX_COMPILER_VERSION}")
  list(JOIN lines "\\n" text)
  set(${result} "\\n${text}" PARENT_SCOPE)
endfunction()
