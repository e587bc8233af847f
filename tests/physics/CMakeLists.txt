add_subdirectory(infusion)
