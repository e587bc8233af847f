sprue_tests(mesh-files SOURCES abaqus_test.cpp cad_test.cpp geometry_test.cpp loading.cpp msh_test.cpp nastran_test.cpp
  USES io/deck io/mesh)
if(SPRUE_GMSH)
  add_dependencies(test-mesh-files sprue-mesher)
endif()
