sprue_tests(partition RANKS 1 3 SOURCES partition_test.cpp USES core/partition LIBRARIES sprue_test_meshes)
