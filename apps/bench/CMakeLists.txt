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
find_path(SPRUE_HYPRE_HEADERS HYPRE.h PATH_SUFFIXES hypre)
find_library(SPRUE_HYPRE HYPRE)
if(SPRUE_HYPRE_HEADERS AND SPRUE_HYPRE AND NOT SPRUE_BACKEND STREQUAL cuda)
  target_include_directories(sprue_apps_bench SYSTEM PRIVATE ${SPRUE_HYPRE_HEADERS})
  target_link_libraries(sprue_apps_bench PRIVATE ${SPRUE_HYPRE})
  set_property(SOURCE boomer.cpp APPEND PROPERTY COMPILE_DEFINITIONS SPRUE_HAS_HYPRE)
endif()
find_path(SPRUE_CHOLMOD_HEADERS cholmod.h PATH_SUFFIXES suitesparse)
find_library(SPRUE_CHOLMOD cholmod)
if(SPRUE_CHOLMOD_HEADERS AND SPRUE_CHOLMOD AND NOT SPRUE_BACKEND STREQUAL cuda)
  target_include_directories(sprue_apps_bench SYSTEM PRIVATE ${SPRUE_CHOLMOD_HEADERS})
  target_link_libraries(sprue_apps_bench PRIVATE ${SPRUE_CHOLMOD})
  set_property(SOURCE cholesky.cpp APPEND PROPERTY COMPILE_DEFINITIONS SPRUE_HAS_CHOLMOD)
endif()
if(TARGET CUDA::cublas)
  target_link_libraries(sprue_apps_bench PRIVATE CUDA::cublas)
  set_property(SOURCE lu.cpp APPEND PROPERTY COMPILE_DEFINITIONS SPRUE_HAS_CUBLAS)
endif()
if(TARGET CUDA::cusparse)
  target_link_libraries(sprue_apps_bench PRIVATE CUDA::cusparse)
  set_property(SOURCE peer_products.cpp APPEND PROPERTY COMPILE_DEFINITIONS SPRUE_HAS_CUSPARSE)
endif()
