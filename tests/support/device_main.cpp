#include "core/base/mpi_session.hpp"
#include "core/device/session.hpp"
#include "tests/support/support.hpp"

int main(int argc, char** argv) {
  const sprue::MpiSession mpi;
  const sprue::DeviceSession device(sprue::test::world());
  return sprue::test::run_tests(argc, argv);
}
