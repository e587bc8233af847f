#include "linalg/amg/direct.hpp"

#include "linalg/dense/symmetric.hpp"

namespace sprue::linalg {
namespace {

struct Triplet {
  Index row;
  Index column;
  double value;
};

std::vector<Triplet> global_entries(const Matrix& a) {
  const std::vector<Offset> starts = to_host(a.local.starts);
  const std::vector<Index> columns = to_host(a.local.columns);
  const std::vector<double> values = to_host(a.local.values);
  const auto number = [&](Index place) {
    return static_cast<Index>(place < a.rows() ? a.layout.first() + place : a.layout.ghosts()[place - a.rows()]);
  };
  std::vector<Triplet> entries;
  for (Index row = 0; row < a.rows(); ++row)
    for (Offset k = starts[row]; k < starts[row + 1]; ++k)
      entries.push_back({number(row), number(columns[k]), values[k]});
  return entries;
}

// The inverse is symmetric, so a thread reads its column, and neighbouring threads read neighbouring values.
void multiply_rows(const In<double>& inverse, Index first, Index rows, const In<double>& r, const Out<double>& z) {
  const Index size = size_of(r);
  Kokkos::parallel_for(
      "sprue::amg::apply_inverse", Range(0, rows), KOKKOS_LAMBDA(Index row) {
        double sum = 0;
        for (Index k = 0; k < size; ++k) sum += inverse(k * size + first + row) * r(k);
        z(row) = sum;
      });
}

}  // namespace

void DirectInverse::set_up(const Matrix& a) {
  layout_ = a.layout;
  SmallSymmetric whole(static_cast<Index>(a.layout.global_size()));
  for (const Triplet& entry : a.layout.comm().gather_all(global_entries(a)))
    whole(entry.row, entry.column) = entry.value;
  inverse_ = inverse_room_.holding(whole.inverse());
}

void DirectInverse::apply(const In<double>& r, const Out<double>& z) {
  const Communicator& comm = layout_->comm();
  In<double> whole = head(r, layout_->owned());
  if (comm.size() > 1) whole = gathered_.holding(comm.gather_all(to_host(whole)));
  multiply_rows(inverse_, static_cast<Index>(layout_->first()), layout_->owned(), whole, z);
}

}  // namespace sprue::linalg
