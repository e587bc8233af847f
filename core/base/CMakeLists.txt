sprue_library(
  SOURCES communicator.cpp digest.cpp error.cpp files.cpp log.cpp machine.cpp mpi_session.cpp pages.cpp placement.cpp
    signals.cpp temporary_folder.cpp words.cpp)
target_include_directories(sprue_core_base SYSTEM PRIVATE $<TARGET_PROPERTY:xxHash::xxHash,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(sprue_core_base PUBLIC MPI::MPI_CXX fmt::fmt)
