add_library(sprue_test_runs STATIC copies.cpp run.cpp)
target_link_libraries(sprue_test_runs PUBLIC sprue_apps_driver sprue_test_meshes sprue_test_support)
sprue_compile_settings(sprue_test_runs TRUE)

add_subdirectory(laminate)
add_subdirectory(infusion)
add_subdirectory(decks)
add_subdirectory(flow)
add_subdirectory(heat)
