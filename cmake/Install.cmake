# What `cmake --install` and CPack's Debian package hold: the programs, the manual and the examples, and for
# find_package(Sprue) the headers of cmake/public-headers with every library that they need.

include(CMakePackageConfigHelpers)

set(library_folder lib/sprue)
set(header_folder include/sprue)

install(TARGETS sprue sprue-bench RUNTIME DESTINATION bin)
if(SPRUE_GMSH)
  install(TARGETS sprue-mesher RUNTIME DESTINATION bin)
endif()
set_target_properties(sprue sprue-bench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(DIRECTORY examples DESTINATION share/sprue USE_SOURCE_PERMISSIONS
  PATTERN *.out EXCLUDE PATTERN build EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs DESTINATION share/sprue)
install(FILES README.md DESTINATION share/sprue)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:sprue>\" schema
  OUTPUT_FILE \"${PROJECT_BINARY_DIR}/deck.schema.json\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${PROJECT_BINARY_DIR}/deck.schema.json DESTINATION share/sprue)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cmake/public-headers)
file(STRINGS cmake/public-headers public_headers)
foreach(header IN LISTS public_headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${header_folder}/${folder})
endforeach()

get_property(archives GLOBAL PROPERTY SPRUE_LIBRARIES)
list(REMOVE_ITEM archives sprue_apps_bench)
install(TARGETS ${archives} ARCHIVE DESTINATION ${library_folder})
list(TRANSFORM archives REPLACE ".+" "\${sprue_libraries}/lib\\0.a" OUTPUT_VARIABLE package_archives)

# The Trilinos of the cache comes along, since the cache may be deleted. One that the user named stays where it is.
if(SPRUE_NAMED_TRILINOS)
  set(package_kokkos_headers ${Trilinos_INCLUDE_DIRS})
  set(package_nvcc_wrapper ${nvcc_wrapper})
else()
  install(DIRECTORY ${Trilinos_INCLUDE_DIRS}/ DESTINATION ${library_folder}/kokkos
    REGEX "/(Tpetra|Teuchos|MatrixMarket|Kokkos(Batched|Blas|Graph|Kernels|Sparse))[^/]*$" EXCLUDE)
  set(package_kokkos_headers "\${sprue_libraries}/kokkos")
  set(package_nvcc_wrapper "\${sprue_libraries}/nvcc_wrapper")
endif()
foreach(library IN LISTS Trilinos_LIBRARIES)
  get_target_property(file ${library} LOCATION)
  if(NOT SPRUE_NAMED_TRILINOS)
    install(FILES ${file} DESTINATION ${library_folder})
    cmake_path(GET file FILENAME name)
    set(file "\${sprue_libraries}/${name}")
  endif()
  list(APPEND package_archives ${file})
endforeach()
if(SPRUE_BACKEND STREQUAL cuda)
  install(PROGRAMS cmake/with-nvcc ${nvcc_wrapper} DESTINATION ${library_folder})
endif()

configure_package_config_file(cmake/SprueConfig.cmake.in SprueConfig.cmake INSTALL_DESTINATION lib/cmake/Sprue)
write_basic_package_version_file(SprueConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/SprueConfig.cmake ${PROJECT_BINARY_DIR}/SprueConfigVersion.cmake
  DESTINATION lib/cmake/Sprue)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sprue)
set(CPACK_PACKAGE_CONTACT "The Sprue project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "simulation of resin infusion and profile extrusion")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Sprue tells how a composite part fills, how melt flows through a die, and how a profile cools.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
# For find_package(Sprue).
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "g++, cmake, libopenmpi-dev, libmetis-dev, libyaml-cpp-dev, libfmt-dev, libnlopt-dev, zlib1g-dev")
include(CPack)
