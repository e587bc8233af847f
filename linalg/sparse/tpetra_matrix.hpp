#pragma once

// Tpetra's matrix takes minutes to compile, so its wrapper includes as little of Sprue as it can.

#include <memory>
#include <vector>

#include <mpi.h>

#include "core/device/device.hpp"

namespace sprue::linalg {

/// A Tpetra::CrsMatrix on arrays that already exist. Use it through AssembledMatrix.
class TpetraMatrix {
 public:
  /// Collective. `ghosts` are the global numbers of the columns beyond the owned ones.
  TpetraMatrix(MPI_Comm comm, const std::vector<GlobalIndex>& ghosts, const In<Offset>& starts,
               const Out<Index>& columns, const Out<double>& values);

  /// Tpetra's own vectors, since wrapping an array in a new one allocates. They may be used until the next call.
  Out<double> operand() const;
  /// The matrix times the operand, whose ghosts must be up to date.
  In<double> product() const;

 private:
  struct Held;
  std::shared_ptr<Held> held_;
};

}  // namespace sprue::linalg
