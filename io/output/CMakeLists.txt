sprue_library(
  SOURCES escape.cpp history_file.cpp output_folder.cpp summary.cpp vtu.cpp
  USES core/partition core/results
  LIBRARIES nlohmann_json::nlohmann_json)
