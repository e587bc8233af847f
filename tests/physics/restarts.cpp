#include "tests/physics/restarts.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/folder/checkpoint_reader.hpp"
#include "io/folder/checkpoint_writer.hpp"

namespace sprue::test {
namespace {

constexpr double exactness = 1e-10;

testing::AssertionResult are_alike(const std::vector<double>& found, const std::vector<double>& wanted) {
  double largest = 0;
  for (const double value : wanted) largest = std::fmax(largest, std::abs(value));
  for (std::size_t k = 0; k < wanted.size(); ++k)
    if (std::isnan(found.at(k)) != std::isnan(wanted[k]) || std::abs(found[k] - wanted[k]) > exactness * largest)
      return is_close(found[k], wanted[k], 0);
  return testing::AssertionSuccess();
}

void expect_same(const Solved& run, const Solved& unbroken) {
  // What is left of a balance is rounding, and changes with the order of a sum.
  for (const auto& [key, value] : unbroken.results.numbers())
    EXPECT_TRUE(key.rfind("conservation", 0) == 0 || are_alike({run.results.numbers().at(key)}, {value})) << key;
  for (const NodeField& field : unbroken.results.fields)
    EXPECT_TRUE(are_alike(run.field(field.name), field.values)) << field.name;
  for (const CellField& field : unbroken.results.cell_fields)
    EXPECT_TRUE(are_alike(run.field(field.name), field.values)) << field.name;
  EXPECT_EQ(run.warnings, unbroken.warnings);
}

}  // namespace

void expect_restarts(const std::function<Solved(const Options&)>& run, const std::vector<std::string>& keys,
                     double tolerance) {
  int waypoints = 0;
  Options options;
  options.on_waypoint = [&](const Archive::Listing& /*list*/) { ++waypoints; };
  const Solved unbroken = run(options);
  ASSERT_TRUE(unbroken.results.converged);
  ASSERT_GE(waypoints, 2);

  const ScratchFolder folder(world());
  const std::set<int> stops{waypoints / 4, 2 * waypoints / 3, waypoints - 1};
  int passed = 0;
  options.on_waypoint = [&](const Archive::Listing& list) {
    if (stops.count(passed++) == 0) return;
    io::CheckpointWriter writer(folder.path() / std::to_string(passed - 1), "footing", world());
    list(writer);
    writer.commit();
  };
  expect_same(run(options), unbroken);

  for (const int stop : stops) {
    SCOPED_TRACE("from the waypoint " + std::to_string(stop) + " of " + std::to_string(waypoints));
    const auto go_on = [&](const Communicator& comm, const char* footing) {
      passed = 0;
      options.comm = comm;
      options.on_waypoint = [&](const Archive::Listing& list) {
        if (passed++ > 0) return;
        io::CheckpointReader reader(folder.path() / std::to_string(stop), comm);
        reader.stand_on(footing);
        list(reader);
      };
      return run(options);
    };
    expect_same(go_on(world(), "footing"), unbroken);
    EXPECT_EQ(passed, waypoints - stop);
    if (!world().is_root()) continue;
    const Solved elsewhere = go_on(self(), "another");
    EXPECT_TRUE(elsewhere.results.converged);
    for (const std::string& key : keys) EXPECT_TRUE(is_close(elsewhere[key], unbroken[key], tolerance)) << key;
  }
}

}  // namespace sprue::test
