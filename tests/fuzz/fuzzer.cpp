// libFuzzer's entry, for the parser that SPRUE_PARSER names. tests/fuzz/run starts it.

#include <cstdint>
#include <cstdlib>

#include "core/base/mpi_session.hpp"
#include "core/base/temporary_folder.hpp"
#include "tests/fuzz/parsers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("SPRUE_PARSER");
  static const sprue::test::Parser parser = sprue::test::parsers().at(name != nullptr ? name : "deck");
  static const sprue::MpiSession mpi;
  static const sprue::TemporaryFolder folder;
  sprue::test::is_read(parser, {reinterpret_cast<const char*>(data), size}, folder.path());
  return 0;
}
