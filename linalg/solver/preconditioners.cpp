#include "linalg/solver/preconditioners.hpp"

#include "linalg/amg/multigrid.hpp"
#include "linalg/relax/gauss_seidel.hpp"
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

std::unique_ptr<Preconditioner> Preconditioners::make(const Settings& settings) const {
  using Method = Settings::Method;
  using Way = GaussSeidel::Way;
  if (settings.method == Method::jacobi) return std::make_unique<Jacobi>(settings.relaxation.value_or(1));
  if (settings.method == Method::gauss_seidel) return std::make_unique<GaussSeidel>(Way::forward, 1);
  if (settings.method == Method::sor) return std::make_unique<GaussSeidel>(Way::forward, settings.relaxation);

  using Kind = Settings::Preconditioner;
  const Kind kind = settings.preconditioner;
  if (kind == Kind::amg) return std::make_unique<Multigrid>(settings.format, coarsener_, settings.cycle_shape);
  if (kind == Kind::jacobi) return std::make_unique<Jacobi>();
  if (kind == Kind::gauss_seidel)
    return std::make_unique<GaussSeidel>(Way::there_and_back, settings.relaxation.value_or(1));
  if (kind == Kind::chebyshev) return std::make_unique<Chebyshev>(4);
  return std::make_unique<Identity>();
}

}  // namespace sprue::linalg
