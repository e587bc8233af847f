// samples/PARSER holds what the fuzzer starts from, and what it has found. Each file is read, unless its name begins
// with "refused".

#include "core/base/files.hpp"
#include "tests/fuzz/parsers.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

TEST(Samples, EachIsReadOrRefusedAsItsNameSays) {
  const ScratchFolder scratch;
  for (const auto& [name, parser] : parsers()) {
    const std::filesystem::path folder = std::filesystem::path(SPRUE_SAMPLES) / name;
    EXPECT_FALSE(files_in(folder).empty()) << name;
    for (const std::string& file : files_in(folder))
      EXPECT_EQ(is_read(parser, read_file(folder / file, {}), scratch.path()), file.rfind("refused", 0) != 0)
          << name << "/" << file;
  }
}

}  // namespace
}  // namespace sprue::test
