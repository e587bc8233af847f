sprue_library(
  SOURCES csv_file.cpp escape.cpp lagrange.cpp options.cpp output_folder.cpp states_file.cpp summary.cpp system_files.cpp
    tecplot.cpp thinned_history.cpp vtu.cpp
  USES core/partition io/folder
  LIBRARIES nlohmann_json::nlohmann_json)
