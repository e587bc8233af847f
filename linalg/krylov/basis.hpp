#pragma once

// Work on many vectors at once, which reads the one that they all meet once for every four of them.

#include <vector>

#include "core/base/communicator.hpp"
#include "core/device/arrays.hpp"

namespace sprue::linalg {

/// Vectors of one length. Each is allocated when it is first used, so a solve that ends early stays small.
class Basis {
 public:
  explicit Basis(const char* label) : label_(label) {}

  /// The vectors' values are unspecified afterwards.
  void set_length(std::size_t length);
  Out<double> operator[](int k);

  /// Collective. The products of x with the first `count` vectors, over the length of x.
  std::vector<double> dots(const Communicator& comm, const In<double>& x, int count) const;
  /// Adds the first vectors times their weights to y, over the length of y.
  void add_to(const std::vector<double>& weights, const Out<double>& y) const;

 private:
  const char* label_;
  std::size_t length_ = 0;
  std::vector<Out<double>> vectors_;
};

}  // namespace sprue::linalg
