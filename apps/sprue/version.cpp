#include "apps/sprue/version.hpp"

#include <array>

#include <mpi.h>

#include "core/device/session.hpp"

namespace sprue::app {

std::string version_text() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> told{};
  int length = 0;
  MPI_Get_library_version(told.data(), &length);
  const std::string mpi = told.data();
  return "Sprue " SPRUE_VERSION " on " + backend_name() + "\n" + mpi.substr(0, mpi.find_first_of(",\n")) +
         SPRUE_LIBRARY_VERSIONS;
}

}  // namespace sprue::app
