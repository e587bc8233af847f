#pragma once

// Runs a deck on a mesh in memory.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "physics/common/physics.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {

/// What a run left behind.
struct Solved {
  Results results;
  std::vector<std::string> warnings;
  std::vector<std::string> columns;
  std::vector<std::vector<double>> rows;
  std::vector<Vec3> points;   ///< where the values of fields at the nodes are
  std::vector<Vec3> centres;  ///< and those of fields in the cells: the means of their corners

  double operator[](const std::string& key) const { return results.number(key); }
  Vec3 vector(const std::string& key) const { return std::get<Vec3>(results.at(key)); }
  /// At the nodes or in the cells.
  const std::vector<double>& field(const std::string& name) const;
  /// Of the history.
  std::vector<double> column(const std::string& name) const;
  /// Collective. The root mean square over all cells of one component of a field, less what it should be.
  double error(const std::string& name, const std::function<double(const Vec3&)>& exact, int component = 0) const;
};

struct Options {
  int refinements = 0;
  Communicator comm = world();
  std::function<void()> on_row = {};
  std::optional<std::string> only_result = {};  ///< that is read, beside the highlights
  std::function<void(const Archive::Listing&)> on_waypoint = {};
};

/// Collective. `changes` are as --set would take them.
Solved solve(const Physics& physics, const std::string& deck, const HostMesh& mesh,
             const std::vector<std::string>& changes = {}, const Options& options = {});

/// The order of convergence, from the errors on two meshes of which the second is twice as fine.
inline double order(double coarse, double fine) { return std::log2(std::abs(coarse / fine)); }

/// Holds if `actual` is within the share `tolerance` of `expected`.
testing::AssertionResult is_close(double actual, double expected, double tolerance);

/// The unit cube, with its inside bent so that no face is at right angles to its neighbours.
HostMesh bent_cube(Shape shape, Index cells);

}  // namespace sprue::test
