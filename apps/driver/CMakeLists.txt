sprue_library(DEVICE SOURCES deck.cpp driver.cpp new_deck.cpp set_up.cpp USES physics/common io/deck io/mesh io/output)
target_compile_definitions(sprue_apps_driver PUBLIC SPRUE_VERSION="${PROJECT_VERSION}")
