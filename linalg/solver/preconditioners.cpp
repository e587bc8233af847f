#include "linalg/solver/preconditioners.hpp"

#include "linalg/amg/multigrid.hpp"
#include "linalg/relax/jacobi.hpp"

namespace sprue::linalg {
namespace {

class Identity : public Preconditioner {
 public:
  void set_up(const Matrix& a) override { unknowns_ = a.unknowns(); }
  void apply(const In<double>& r, const Out<double>& z) override { copy(head(r, unknowns_), z); }

 private:
  Offset unknowns_ = 0;
};

}  // namespace

Preconditioners::Preconditioners() : coarsener_(std::make_shared<Coarsener>()) {}

std::unique_ptr<Preconditioner> Preconditioners::make(Settings::Preconditioner kind) const {
  if (kind == Settings::Preconditioner::amg) return std::make_unique<Multigrid>(coarsener_);
  if (kind == Settings::Preconditioner::jacobi) return std::make_unique<Jacobi>();
  if (kind == Settings::Preconditioner::chebyshev) return std::make_unique<Chebyshev>(4);
  return std::make_unique<Identity>();
}

}  // namespace sprue::linalg
