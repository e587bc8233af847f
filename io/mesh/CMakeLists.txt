sprue_library(
  SOURCES abaqus.cpp abaqus_input.cpp abaqus_model.cpp abaqus_types.cpp formats.cpp geo_script.cpp info.cpp lines.cpp
    load.cpp mesh_builder.cpp mesh_cache.cpp mesh_keys.cpp mesher.cpp msh.cpp msh_cursor.cpp nastran.cpp
    nastran_cards.cpp nastran_sets.cpp sizing.cpp sketch.cpp tag_index.cpp text.cpp
  USES core/geometry core/input)
