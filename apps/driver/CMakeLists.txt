add_compile_definitions(SPRUE_VERSION="${PROJECT_VERSION}")
sprue_library(DEVICE
  SOURCES set_up.cpp
  HOST_SOURCES checkpoints.cpp deck.cpp delivery.cpp driver.cpp footprint.cpp identity.cpp job.cpp kept_mesh.cpp
    new_deck.cpp schema.cpp stage_times.cpp study_run.cpp team.cpp
  USES physics/common io/deck io/mesh io/output io/report apps/study
  LIBRARIES nlohmann_json::nlohmann_json)
target_compile_definitions(sprue_apps_driver INTERFACE SPRUE_VERSION="${PROJECT_VERSION}")
