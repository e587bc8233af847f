#pragma once

#include <optional>
#include <string>

#include "core/mesh/size.hpp"

namespace sprue {

/// What a solve asks of one rank that has the whole mesh, whatever the machine.
struct Work {
  double bytes = 0;      ///< that its kernels move, as they tell the Meter
  double launches = 0;   ///< of kernels that the host need not wait for
  double returns = 0;    ///< of those that it waits for
  double exchanges = 0;  ///< of ghosts, if there were other ranks
  double sums = 0;       ///< over them

  /// So many rounds of this, with its bytes for each of so many unknowns.
  Work times(double rounds, double unknowns) const {
    return {rounds * unknowns * bytes, rounds * launches, rounds * returns, rounds * exchanges, rounds * sums};
  }
  Work operator+(const Work& other) const {
    return {bytes + other.bytes, launches + other.launches, returns + other.returns, exchanges + other.exchanges,
            sums + other.sums};
  }
};

/// An array of known size that a deck asks for, and could do without.
struct Luxury {
  double bytes = 0;
  Place place;
  std::string name;  ///< "the matrix, with about 2e+09 entries,"
  std::string fix;
};

/// What a case will take on a mesh of some size, by laws that were fitted to the benchmarks. The memory is about right
/// for any case. The work is only that of a typical one, but grows with the mesh as this one's will.
struct Cost {
  Work work;
  double device_bytes = 0;  ///< of all its arrays, at their most
  double host_bytes = 0;    ///< that it holds beside those meanwhile: the mesh, the results and their files
  /// The busiest of many ranks has this many times their mean of the work.
  double imbalance = 1.05;
  std::optional<Luxury> luxury = {};  ///< among the device's bytes
  /// The share of the arrays that is ever written, and so takes up the memory of a host. The rest is room to grow.
  double used_share = 0.9;
};

}  // namespace sprue
