#include <gtest/gtest.h>

#include "apps/predict/fit.hpp"

namespace sprue::predict {
namespace {

Machine sixteen_cores() {
  Machine machine{"sixteen cores", 16};
  machine.cache = 1e8;
  machine.bandwidth = 8e10;
  machine.core_bandwidth = 1e10;
  return machine;
}

Machine one_gpu() {
  Machine machine = sixteen_cores();
  machine.gpus = 1;
  machine.bandwidth = 2.5e12;
  machine.launch = 5e-6;
  machine.reduction = 15e-6;
  return machine;
}

Load load_of(double cells) {
  const double rounds = std::pow(cells / 1e5, 0.2);
  return {{2, cells, cells / 2, 3 * cells}, {Work{3e5, 6e4, 6e3, 4e4, 5e3}.times(rounds, cells), 600 * cells}};
}

TEST(Timing, TheBusiestRankHasTheBandwidthThatTheOthersLeave) {
  Machine machine = sixteen_cores();
  machine.cache = 0;
  machine.bandwidth = 2e10;
  Load load = load_of(1e7);
  load.cost.imbalance = 1.6;
  EXPECT_DOUBLE_EQ(timing_of(load, {16, 1}, machine, {HUGE_VAL, 1, 1}).kernels, load.cost.work.bytes / 2e10);
}

TEST(Fit, OneTimeIsMetExactly) {
  const Timed timed{load_of(1e5), 4};
  const Fitness fitness = fitness_for({timed}, {1, 1}, sixteen_cores());
  EXPECT_NEAR(timing_of(timed.load, {1, 1}, sixteen_cores(), fitness).total(), 4, 1e-12);
}

TEST(Fit, AGpusTimeOnASmallMeshIsPutDownToItsLaunches) {
  const Machine machine = one_gpu();
  const auto seconds = [&](double cells, const Fitness& fitness) {
    return timing_of(load_of(cells), {1, 1}, machine, fitness).total();
  };
  const Fitness truth{0.5, 2.2};
  const Fitness found = fitness_for({{load_of(2.5e4), seconds(2.5e4, truth)}}, {1, 1}, machine);
  EXPECT_NEAR(seconds(1e6, found) / seconds(1e6, truth), 1, 0.1);
}

TEST(Fit, ACopyThatLeavesAGpuIdleHasNoSayBesideAFinerOne) {
  const auto seconds = [](double cells, const Fitness& fitness) {
    return timing_of(load_of(cells), {1, 1}, one_gpu(), fitness).total();
  };
  const Fitness idle{0.6, 1};
  const Fitness busy{0.6, 1.6};
  const Fitness found =
      fitness_beyond({{load_of(2.5e4), seconds(2.5e4, idle)}, {load_of(1e6), seconds(1e6, busy)}}, {1, 1}, one_gpu());
  EXPECT_NEAR(seconds(2e7, found) / seconds(2e7, busy), 1, 0.05);
}

TEST(Fit, NoiseBetweenTwoSmallMeshesIsNotMagnifiedOnALargeOne) {
  const auto seconds = [](double cells, const Fitness& fitness) {
    return timing_of(load_of(cells), {1, 1}, sixteen_cores(), fitness).total();
  };
  const Fitness truth{1};
  const Fitness found =
      fitness_for({{load_of(2.5e4), seconds(2.5e4, truth) / 1.15}, {load_of(1e5), 1.15 * seconds(1e5, truth)}}, {1, 1},
                  sixteen_cores());
  EXPECT_NEAR(seconds(1e7, found) / seconds(1e7, truth), 1, 0.05);
}

TEST(Fit, FourSizesFindAnUnusualMachinesTimesBetweenAndBeyondThem) {
  const Machine machine = sixteen_cores();
  for (const Crew crew : {Crew{16, 1}, Crew{1, 16}, Crew{1, 1}}) {
    for (const Fitness truth : {Fitness{1.5, 2, 0.5, 2}, Fitness{0.6, 1, 1.8, 0.6}}) {
      const auto seconds = [&](double cells, const Fitness& fitness) {
        return timing_of(load_of(cells), crew, machine, fitness).total();
      };
      std::vector<Timed> times;
      for (const double cells : {5e4, 2e5, 8e5, 3.2e6}) times.push_back({load_of(cells), seconds(cells, truth)});
      const Fitness found = fitness_for(times, crew, machine);
      for (const double cells : {1e5, 1.6e6, 5e7})
        EXPECT_NEAR(seconds(cells, found) / seconds(cells, truth), 1, 0.1) << crew.ranks << " ranks, " << cells;
    }
  }
}

}  // namespace
}  // namespace sprue::predict
