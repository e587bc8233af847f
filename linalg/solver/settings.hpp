#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/input/entry.hpp"
#include "linalg/amg/cycle_shape.hpp"
#include "linalg/sparse/format.hpp"

namespace sprue::linalg {

/// A deck's `solver.linear`.
struct Settings {
  enum class Preconditioner : std::uint8_t { amg, jacobi, gauss_seidel, chebyshev, none };
  /// Conjugate gradients need a symmetric matrix, and give way to GMRES on any other.
  enum class Method : std::uint8_t { cg, gmres, bicgstab, jacobi, gauss_seidel, sor };

  Preconditioner preconditioner = Preconditioner::amg;
  double tolerance = 1e-8;
  /// Multigrid needs a few dozen at most. The others need more the finer the mesh is.
  int max_iterations = 100000;
  Method method = Method::cg;
  Format format = Format::automatic;
  /// Of SOR, of Jacobi's method, and of Gauss-Seidel as a preconditioner.
  std::optional<double> relaxation = {};
  /// The physics chooses it, and no deck.
  CycleShape cycle_shape = CycleShape::w;

  /// Such a method is its own preconditioner.
  bool is_stationary() const { return method >= Method::jacobi; }
};

/// `loosest` is the largest tolerance that the physics can live with.
Key settings_key(double loosest = 1e-2);
/// `defaults`, with whatever the deck gives in their place.
Settings read_settings(const Entry& linear, const Settings& defaults = {});

/// As a deck has them.
std::string name_of(Settings::Method method);
std::string name_of(Settings::Preconditioner preconditioner);
std::string name_of(Format format);

}  // namespace sprue::linalg
