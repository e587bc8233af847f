#include "core/base/files.hpp"

#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

TEST(WholeFile, LeavesTheOldFileAndNoDraftUnlessItIsCommitted) {
  const ScratchFolder folder;
  const auto path = folder.write("result", "old");
  WholeFile(path).write("half of the new");
  EXPECT_EQ(read_file(path, {}), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  write_file(path, "new");
  EXPECT_EQ(read_file(path, {}), "new");
}

TEST(ReadFile, RefusesWhatIsMissingOrAFolder) {
  const ScratchFolder folder;
  EXPECT_TRUE(is_refused([&] { read_file(folder.path() / "absent", {"deck.yaml", 2}); }, {"deck.yaml:2", "absent"}));
  EXPECT_TRUE(is_refused([&] { read_file(folder.path(), {}); }, {"directory"}));
}

TEST(ToUtf8, ConvertsBothByteOrdersAndSurrogatePairs) {
  using namespace std::string_literals;
  EXPECT_EQ(to_utf8("\xFF\xFE\xB5\0m\0\x3D\xD8\0\xDE"s), "µm\xF0\x9F\x98\x80");
  EXPECT_EQ(to_utf8("\xFE\xFF\0\xB5\0m"s), "µm");
  EXPECT_EQ(to_utf8("\xEF\xBB\xBFµm"), "µm");
}

}  // namespace
}  // namespace sprue::test
