sprue_tests(flow-and-heat-decks
  SOURCES fit_test.cpp flow_mesh_test.cpp flow_reading_test.cpp flow_report_test.cpp heat_mesh_test.cpp
    heat_reading_test.cpp heat_report_test.cpp rheometer_file_test.cpp sample_cases.cpp zone_test.cpp
  USES io/deck physics/flow physics/heat LIBRARIES sprue_test_meshes)
