#include <cmath>
#include <numeric>

#include "core/base/digest.hpp"
#include "io/folder/checkpoint_reader.hpp"
#include "io/folder/checkpoint_writer.hpp"
#include "tests/support/support.hpp"

namespace sprue::io {
namespace {

using test::is_refused;
using test::ScratchFolder;
using test::self;
using test::world;

struct Sample {
  enum class Colour : std::uint8_t { red, green };

  Colour colour = Colour::red;
  std::int64_t count = 0;
  std::vector<std::optional<double>> times;
  std::vector<bool> flags;
  std::vector<std::string> names;
  std::optional<Vec3> place;

  auto members() { return std::tie(colour, count, times, flags, names, place); }
};

// Things 0 to `count` - 1, dealt to the ranks in turn and listed backwards, with thing 0 as a ghost of the others.
Archive::Roll roll_on(const Communicator& comm, int count) {
  Archive::Roll roll{"things"};
  for (int thing = count - 1; thing >= 0; --thing)
    if (thing % comm.size() == comm.rank()) roll.names.push_back({static_cast<std::uint64_t>(thing), 7});
  roll.owned = count_of(roll.names);
  if (!comm.is_root()) roll.names.push_back({0, 7});
  return roll;
}

std::vector<double> values_of(const Archive::Roll& roll) {
  std::vector<double> values;
  for (const Archive::Roll::Name& name : roll.names)
    values.insert(values.end(), {0.1 * static_cast<double>(name[0]), -1.0 * static_cast<double>(name[0])});
  return values;
}

void write_sample(const std::filesystem::path& path, const Communicator& comm, int count) {
  CheckpointWriter writer(path, "here", comm);
  Sample sample{Sample::Colour::green, 5'000'000'000, {{}, HUGE_VAL}, {true, false}, {"é\n", ""}, Vec3{1, 2, 3}};
  writer.keep("sample", sample);
  std::vector<double> values = values_of(roll_on(comm, count));
  writer.keep_rows("values", roll_on(comm, count), 2, values);
  int rank = comm.rank() + 1;
  writer.hint("rank", rank);
  writer.commit();
}

TEST(Checkpoint, WhatIsKeptComesBackOnAnyRanksAndReachesTheGhosts) {
  const ScratchFolder folder(world());
  for (const int count : {2, 300'000}) {
    write_sample(folder.path() / "of all", world(), count);
    world().on_root([&] { write_sample(folder.path() / "of one", self(), count); });
    for (const auto& [name, comm] : {std::pair{"of all", self()}, {"of all", world()}, {"of one", world()}}) {
      CheckpointReader reader(folder.path() / name, comm);
      Sample sample;
      reader.keep("sample", sample);
      EXPECT_TRUE(sample.colour == Sample::Colour::green && sample.count == 5'000'000'000);
      EXPECT_THAT(sample.times, testing::ElementsAre(std::nullopt, HUGE_VAL));
      EXPECT_EQ(sample.flags, (std::vector{true, false}));
      EXPECT_THAT(sample.names, testing::ElementsAre("é\n", ""));
      EXPECT_EQ(sample.place.value_or(Vec3()).z, 3);
      const Archive::Roll roll = roll_on(comm, count);
      std::vector<double> values(2 * roll.names.size(), 99);
      reader.keep_rows("values", roll, 2, values);
      EXPECT_TRUE(values == values_of(roll)) << name;
    }
  }
}

TEST(Checkpoint, HintsComeBackOnlyOnTheSameFooting) {
  const ScratchFolder folder(world());
  write_sample(folder.path() / "file", world(), 5);
  const bool is_last = world().rank() == world().size() - 1;
  for (const bool is_same : {true, false}) {
    CheckpointReader reader(folder.path() / "file", world());
    reader.stand_on(is_same || !is_last ? "here" : "away");
    int rank = -1;
    reader.hint("rank", rank);
    EXPECT_EQ(rank, is_same ? world().rank() + 1 : -1);
  }
}

TEST(Checkpoint, OtherThingsAndMissingValuesAreRefused) {
  const ScratchFolder folder(world());
  write_sample(folder.path() / "file", world(), 5);
  for (const int count : {4, 6}) {
    CheckpointReader reader(folder.path() / "file", world());
    std::vector<double> values = values_of(roll_on(world(), count));
    EXPECT_TRUE(is_refused([&] { reader.keep_rows("values", roll_on(world(), count), 2, values); }, {"another mesh"}));
    std::array<double, 50> many{};
    EXPECT_TRUE(is_refused([&] { reader.keep("absent", many); }, {"has no 'absent'"}));
    EXPECT_TRUE(is_refused([&] { reader.keep("sample", many); }, {"does not fit"}));
  }
}

TEST(Checkpoint, OneThatIsCutOrChangedAnywhereIsRefusedAsDamaged) {
  const ScratchFolder folder;
  write_sample(folder.path() / "good", self(), 3);
  const std::string good = read_file(folder.path() / "good", {});
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string changed = good;
    changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
    for (const std::string& bytes : {changed, good.substr(0, at)})
      ASSERT_TRUE(is_refused([&] { const CheckpointReader reader(folder.write("bad", bytes), self()); },
                             {"bad", "damaged", "--restart"}))
          << at;
  }
}

TEST(Checkpoint, ALaterVersionIsRefusedByItsNumber) {
  const ScratchFolder folder;
  const std::string later("SPRUECKP\x63\0\0\0\0\0\0\0", 16);
  const std::filesystem::path file = folder.write("later", later + Digest().add(later).text());
  EXPECT_TRUE(is_refused([&] { const CheckpointReader reader(file, self()); }, {"version 99", "later"}));
}

TEST(Checkpoint, AFullDiskFailsEveryRankAndLeavesTheLastOne) {
  const ScratchFolder folder(world());
  write_sample(folder.path() / "file", world(), 5);
  const std::string before = read_file(folder.path() / "file", {});
  {
    const test::FileSizeLimit limit(world().is_root() ? 1000 : RLIM_INFINITY);
    EXPECT_THAT(test::shared_failure([&] { write_sample(folder.path() / "file", world(), 10'000); }),
                testing::HasSubstr("cannot be written"));
  }
  world().any(false);
  EXPECT_EQ(read_file(folder.path() / "file", {}), before);
  EXPECT_EQ(test::files_in(folder.path()), std::set<std::string>{"file"});
}

}  // namespace
}  // namespace sprue::io
