#pragma once

// A part's matrix and volumes on the host, and the fill of a part.

#include "tests/physics/run.hpp"

namespace sprue::test {

using Changes = std::vector<std::string>;
using Field = std::function<double(const Vec3&)>;

/// The fabric of the deck that everything here starts from. Its preform is `default`, and it has the materials
/// `glass` and `net`.
inline constexpr double plain_k = 2e-10;
inline constexpr double plain_porosity = 0.5;
inline constexpr double plain_thickness = 0.004;
inline constexpr std::array<double, 3> glass_k{8e-11, 2e-11, 1e-12};
inline constexpr double glass_porosity = 0.45;
inline constexpr double net_k = 4e-9;
inline constexpr double net_porosity = 0.85;
/// Of a fill, which has a gate on xmin.
inline constexpr double resin_viscosity = 0.25;
inline constexpr double drive = 9e4;

struct NodeUnderBag {
  double volume;
  double compliance;
  double conductance;
  double thickness;
};

/// Darcy's law for a viscosity of 1 Pa s. All the functions are collective.
struct Assembled {
  Index owned = 0;
  std::vector<Vec3> points;
  std::vector<Offset> starts;
  std::vector<Index> columns;
  std::vector<double> values;
  std::vector<double> of_channels;
  std::vector<double> pore_volume;
  std::vector<double> footprint;
  std::vector<NodeUnderBag> under_bag;  ///< ghosts included; empty for a rigid part

  /// The sum over all ranks of the owned nodes' values.
  double total(const std::vector<double>& at_nodes) const;
  double volume() const { return total(pore_volume); }
  /// p K p. For a linear p it is the integral of grad p . (thickness times permeability) grad p.
  double dissipation(const Field& pressure) const { return quadratic_form(values, pressure); }
  double dissipation_in_channels(const Field& pressure) const { return quadratic_form(of_channels, pressure); }
  /// Inside the unit square, the largest entry off the diagonal over the diagonal: above 0 if it has the wrong sign.
  double worst_coupling() const;

 private:
  double quadratic_form(const std::vector<double>& entries, const Field& pressure) const;
};

struct Assembling {
  int refinements = 0;
  double air_pressure = 0;
  double resin_pressure = 0;  ///< over the air's, for `under_bag`
  std::string deck_file = "deck.yaml";
};

/// Collective. `changes` are as --set would take them.
Assembled assemble(const HostMesh& mesh, const Changes& changes, const Assembling& how = {});
/// Collective.
Solved fill_part(const HostMesh& mesh, const Changes& changes, int refinements = 0);
testing::AssertionResult refuses(const HostMesh& mesh, const Changes& changes, const std::vector<std::string>& phrases);

/// The pressure that rises by 1 Pa a metre in the xy plane, at an angle to x.
Field rising_at(double degrees);
/// The unit square in irregular triangles.
HostMesh irregular_square(Index cells = 12);

}  // namespace sprue::test
