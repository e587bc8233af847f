add_subdirectory(infusion)
add_subdirectory(decks)
