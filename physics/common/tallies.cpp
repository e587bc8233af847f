#include "physics/common/tallies.hpp"

#include "core/device/arrays.hpp"

namespace sprue {
namespace {

struct Peak {
  double height = -1;
  Vec3 place;
  bool operator<(const Peak& other) const { return height > other.height; }
};

}  // namespace

Spread spread_of(const Communicator& comm, const In<double>& values, const In<double>& weights) {
  double low = 0;
  double high = 0;
  double sums[2] = {};
  Kokkos::parallel_reduce(
      "sprue::tally::spread", Range(0, size_of(weights)),
      KOKKOS_LAMBDA(Index k, double& least, double& most, double& moment, double& weight) {
        if (!(weights(k) > 0)) return;
        least = math::min(least, values(k));
        most = math::max(most, values(k));
        moment += weights(k) * values(k);
        weight += weights(k);
      },
      Kokkos::Min<double>(low), Kokkos::Max<double>(high), sums[0], sums[1]);
  comm.sum_each(sums, 2);
  return {comm.min(low), comm.max(high), sums[1] > 0 ? sums[0] / sums[1] : 0};
}

double sum_of(const Communicator& comm, const In<double>& values) { return comm.sum(local_sum(values)); }

double sum_of_magnitudes(const Communicator& comm, const In<double>& values) {
  double total = 0;
  Kokkos::parallel_reduce(
      "sprue::tally::magnitudes", Range(0, size_of(values)),
      KOKKOS_LAMBDA(Index k, double& sum) { sum += std::fabs(values(k)); }, total);
  return comm.sum(total);
}

double length_of(const Communicator& comm, const In<double>& values) {
  return std::sqrt(comm.sum(local_dot(values, values)));
}

Vec3 place_of_largest(const fv::Mesh& mesh, const In<double>& values, int width) {
  using Largest = Kokkos::MaxLoc<double, Index>;
  Largest::value_type largest;
  Kokkos::parallel_reduce(
      "sprue::tally::largest", mesh.grid().owned_cells(),
      KOKKOS_LAMBDA(Index cell, Largest::value_type & best) {
        for (int i = 0; i < width; ++i) {
          const double height = std::fabs(values(cell * width + i));
          if (!(height > best.val)) continue;
          best.val = height;
          best.loc = cell;
        }
      },
      Largest(largest));
  Peak mine;
  if (largest.val >= 0) mine = {largest.val, to_host(slice(mesh.grid().centres, largest.loc, largest.loc + 1)).front()};
  return mesh.comm().least(mine).place;
}

}  // namespace sprue
