set(hydrogen_file ${PROJECT_SOURCE_DIR}/examples/hydrogen/hydrogen.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${hydrogen_file})
file(READ ${hydrogen_file} hydrogen)
configure_file(hydrogen.cpp.in hydrogen.cpp @ONLY)

sprue_library(DEVICE
  SOURCES assembly.cpp bench.cpp boomer.cpp cholesky.cpp elements.cpp kernels.cpp lu.cpp machine.cpp mfem.cpp
    peer_products.cpp product.cpp reacting.cpp solvers.cpp subjects.cpp table.cpp
  HOST_SOURCES ${CMAKE_CURRENT_BINARY_DIR}/hydrogen.cpp
  USES apps/predict physics/flow physics/infusion physics/poisson physics/reacting_flow)
sprue_wraps_trilinos(peer_products.cpp)

# A peer that is not installed is left out.
function(sprue_host_peer name library header folder source)
  find_path(SPRUE_${name}_HEADERS ${header} PATH_SUFFIXES ${folder})
  find_library(SPRUE_${name} ${library})
  if(SPRUE_${name}_HEADERS AND SPRUE_${name} AND NOT SPRUE_BACKEND STREQUAL cuda)
    target_include_directories(sprue_apps_bench SYSTEM PRIVATE ${SPRUE_${name}_HEADERS})
    target_link_libraries(sprue_apps_bench PRIVATE ${SPRUE_${name}})
    set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS SPRUE_HAS_${name})
  endif()
endfunction()

sprue_host_peer(HYPRE HYPRE HYPRE.h hypre boomer.cpp)
sprue_host_peer(CHOLMOD cholmod cholmod.h suitesparse cholesky.cpp)
if(TARGET CUDA::cublas)
  target_link_libraries(sprue_apps_bench PRIVATE CUDA::cublas)
  set_property(SOURCE lu.cpp APPEND PROPERTY COMPILE_DEFINITIONS SPRUE_HAS_CUBLAS)
endif()
if(TARGET CUDA::cusparse)
  target_link_libraries(sprue_apps_bench PRIVATE CUDA::cusparse)
  set_property(SOURCE peer_products.cpp APPEND PROPERTY COMPILE_DEFINITIONS SPRUE_HAS_CUSPARSE)
endif()
