#include "linalg/sparse/tpetra_matrix.hpp"

#include <numeric>

// One call would link OpenBLAS, whose threads start with the program and, under a cap on memory, never let it end.
#include <KokkosKernels_config.h>
#undef KOKKOSKERNELS_ENABLE_TPL_BLAS

#include <Teuchos_DefaultMpiComm.hpp>
#include <Tpetra_CrsMatrix.hpp>
#include <Tpetra_Vector.hpp>

namespace sprue::linalg {
namespace {

using Map = Tpetra::Map<>;
using CrsMatrix = Tpetra::CrsMatrix<double>;
using Vector = Tpetra::Vector<double>;
using Local = CrsMatrix::local_matrix_device_type;

static_assert(std::is_same_v<CrsMatrix::device_type, Device>, "Tpetra must be built for Kokkos's default space");
static_assert(std::is_same_v<Local::non_const_ordinal_type, Index> &&
              std::is_same_v<Local::non_const_size_type, Offset>);

}  // namespace

struct TpetraMatrix::Held {
  Held(const Local& local, const Teuchos::RCP<const Map>& rows, const Teuchos::RCP<const Map>& columns)
      : matrix(local, rows, columns, rows, rows), operand(columns), product(rows) {}

  CrsMatrix matrix;
  Vector operand;
  Vector product;
};

TpetraMatrix::TpetraMatrix(MPI_Comm comm, const std::vector<GlobalIndex>& ghosts, const In<Offset>& starts,
                           const Out<Index>& columns, const Out<double>& values) {
  const auto ranks = Teuchos::rcp(new Teuchos::MpiComm<int>(Teuchos::opaqueWrapper(comm)));
  const auto unknown = Teuchos::OrdinalTraits<Tpetra::global_size_t>::invalid();
  const std::size_t owned = starts.size() - 1;
  const auto row_map = Teuchos::rcp(new Map(unknown, owned, 0, ranks));

  std::vector<Map::global_ordinal_type> numbers(owned);
  std::iota(numbers.begin(), numbers.end(), row_map->getMinGlobalIndex());
  numbers.insert(numbers.end(), ghosts.begin(), ghosts.end());
  const auto column_map = Teuchos::rcp(new Map(unknown, numbers.data(), count_of(numbers), 0, ranks));

  const Local local("sprue::sparse::assembled", count_of(numbers), values, Local::staticcrsgraph_type(columns, starts));
  held_ = std::make_shared<Held>(local, row_map, column_map);
}

// The arrays that are handed out count no reference, or Tpetra would take them to be still in use.
Out<double> TpetraMatrix::operand() const {
  const auto view = held_->operand.getLocalViewDevice(Tpetra::Access::OverwriteAll);
  return Out<double>(view.data(), view.extent(0));
}

// Tpetra's `apply` would import the ghosts again, and without a CUDA-aware MPI may move whole vectors to the host.
In<double> TpetraMatrix::product() const {
  if (held_->product.getLocalLength() > 0) held_->matrix.localApply(held_->operand, held_->product);
  const auto view = held_->product.getLocalViewDevice(Tpetra::Access::ReadOnly);
  return In<double>(view.data(), view.extent(0));
}

}  // namespace sprue::linalg
