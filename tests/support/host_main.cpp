#include "core/base/mpi_session.hpp"
#include "tests/support/support.hpp"

int main(int argc, char** argv) {
  const sprue::MpiSession mpi;
  return sprue::test::run_tests(argc, argv);
}
