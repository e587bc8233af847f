#include "io/folder/claim.hpp"

#include "tests/support/support.hpp"

namespace sprue::io {
namespace {

using Names = std::set<std::string>;
using test::is_refused;
using test::world;

class Claiming : public testing::Test {
 protected:
  // Writes `text` to files of these names, as a run would.
  void write(Claim& claim, const std::vector<std::string>& names, const std::string& text) {
    claim.take(names);
    for (const std::string& name : names) folder.write(name, text);
  }
  void finished_run(const std::string& text) {
    Claim claim(world(), folder.path(), log);
    claim.begin();
    write(claim, {"history.csv", "series/frame0000.vtu", summary_name}, text);
    claim.finish("mark of " + text);
  }
  void stopped_run(const std::string& text) {
    Claim claim(world(), folder.path(), log);
    claim.begin();
    write(claim, {"history.csv", checkpoint_name}, text);
  }
  // Collective, so that no rank looks while the first moves on.
  Names files() const {
    Names names = test::files_in(folder.path());
    names.erase(Register::file_name);
    world().any(false);
    return names;
  }
  std::string contents(const std::string& name) const {
    std::string text;
    world().on_root([&] { text = read_file(folder.path() / name, {}); });
    return world().broadcast(text);
  }

  const Names of_finished{"history.csv", "series/frame0000.vtu", summary_name};
  test::ScratchFolder folder{world()};
  Log log;
};

TEST_F(Claiming, AFolderThatNoRunHasHadIsLeftAloneUntilTheRunBegins) {
  folder.write(summary_name, "mine");
  const Claim claim(world(), folder.path(), log);
  EXPECT_EQ(test::files_in(folder.path()), Names{summary_name});
}

TEST_F(Claiming, AListWhoseRewritingIsCutShortKeepsItsNames) {
  stopped_run("first");
  world().on_root([&] {
    Register list(folder.path(), 0);
    const test::FileSizeLimit no_room(0);
    EXPECT_THROW(list.forget({checkpoint_name}), MachineError);
  });
  finished_run("second");
  EXPECT_EQ(files(), of_finished);
}

TEST_F(Claiming, AnEarlierRunIsKeptAsideUntilTheNextHasFinished) {
  finished_run("first");
  { const Claim refused(world(), folder.path(), log); }
  EXPECT_EQ(files(), (Names{"history.csv", "series/frame0000.vtu", "previous/summary.json"}));
  stopped_run("second");
  stopped_run("third");
  EXPECT_EQ(files(), (Names{"history.csv", checkpoint_name, "stopped/history.csv", "stopped/checkpoint.sprue",
                            "previous/history.csv", "previous/series/frame0000.vtu", "previous/summary.json"}));
  EXPECT_EQ(contents("previous/history.csv") + contents("stopped/history.csv"), "firstsecond");
  finished_run("fourth");
  EXPECT_EQ(files(), of_finished);
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "previous"));
}

TEST_F(Claiming, ARunThatGoesOnKeepsItsFiles) {
  stopped_run("first");
  Claim claim(world(), folder.path(), log, true);
  claim.begin(true);
  EXPECT_EQ(files(), (Names{"history.csv", checkpoint_name}));
}

TEST_F(Claiming, OnlyTheSameRunGetsItsSummaryBack) {
  finished_run("first");
  Claim claim(world(), folder.path(), log, true);
  EXPECT_FALSE(claim.reinstate("mark of another"));
  EXPECT_TRUE(claim.reinstate("mark of first"));
  EXPECT_EQ(files(), of_finished);
}

TEST_F(Claiming, TheUsersFilesOutlastEveryRunWhateverTheirNames) {
  Names users{"fields.vtu", "previous/notes.txt", "series/frame0001.vtu", "notes.0a1b2c3d.draft"};
  for (const std::string& name : users) folder.write(name, "mine");
  for (const char* name : {"history.csv", summary_name}) folder.write(name, "in the way");
  finished_run("first");
  finished_run("second");
  users.insert({"history.kept1.csv", "summary.kept1.json"});
  users.insert(of_finished.begin(), of_finished.end());
  EXPECT_EQ(files(), users);
  EXPECT_EQ(contents("history.kept1.csv"), "in the way");
}

TEST_F(Claiming, AnInputIsSparedAndADraftIsNot) {
  finished_run("first");
  folder.write("summary.json.0a1b2c3d.draft", "");
  Claim claim(world(), folder.path(), log);
  claim.spare(folder.path() / "series/../history.csv");
  claim.begin();
  claim.finish();
  EXPECT_EQ(files(), Names{"history.csv"});
}

TEST_F(Claiming, AListThatWasEditedCannotReachOutOfItsFolder) {
  folder.write("precious", "mine");
  folder.write("out/.sprue", "+ ../precious\n+ " + (folder.path() / "precious").string() + "\n");
  Claim(world(), folder.path() / "out", log).begin();
  EXPECT_EQ(contents("precious"), "mine");
}

TEST_F(Claiming, TwoRunsCannotShareAFolder) {
  Claim early(world(), folder.path(), log);
  Claim first(world(), folder.path(), log);
  first.begin();
  write(first, {"history.csv"}, "first");
  EXPECT_TRUE(is_refused([&] { const Claim late(world(), folder.path(), log); }, {"another run", "--output"}));
  EXPECT_TRUE(is_refused([&] { early.begin(); }, {"another run"}));
  EXPECT_EQ(contents("history.csv"), "first");
}

TEST_F(Claiming, APathThatCannotServeIsRefusedOnEveryRank) {
  const std::filesystem::path file = folder.write("taken", "mine");
  EXPECT_TRUE(is_refused([&] { Claim(world(), file, log).begin(); }, {"taken", "it is a file", "--output"}));
  EXPECT_TRUE(is_refused([&] { Claim(world(), file / "below", log).begin(); }, {"below", "cannot be made"}));
  EXPECT_EQ(contents("taken"), "mine");
}

}  // namespace
}  // namespace sprue::io
