if(SPRUE_GMSH)
  add_subdirectory(mesher)
endif()
