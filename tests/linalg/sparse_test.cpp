#include <random>

#include "linalg/dense/symmetric.hpp"
#include "linalg/sparse/assembled_matrix.hpp"
#include "linalg/sparse/components.hpp"
#include "linalg/sparse/product.hpp"
#include "linalg/sparse/submatrix.hpp"
#include "tests/linalg/grid.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

using linalg::Csr;
using Dense = std::vector<std::vector<double>>;

// Small integers, so that products are exact.
Dense random_dense(int rows, int columns, double density, std::mt19937& random) {
  Dense dense(rows, std::vector<double>(columns));
  for (auto& row : dense)
    for (double& value : row) value = std::bernoulli_distribution(density)(random) ? 1.0 + random() % 9 : 0;
  return dense;
}

Csr sparse_of(const Dense& dense) {
  std::vector<Offset> starts{0};
  std::vector<Index> columns;
  std::vector<double> values;
  for (const auto& row : dense) {
    for (Index column = 0; column < count_of(row); ++column)
      if (row[column] != 0) {
        columns.push_back(column);
        values.push_back(row[column]);
      }
    starts.push_back(columns.size());
  }
  return {to_device("sprue::test::starts", starts), to_device("sprue::test::columns", columns),
          to_device("sprue::test::values", values)};
}

Dense dense_of(const Csr& sparse, int width) {
  const auto starts = to_host(sparse.starts);
  const auto columns = to_host(sparse.columns);
  const auto values = to_host(sparse.values);
  Dense dense(sparse.rows(), std::vector<double>(width));
  for (Index row = 0; row < sparse.rows(); ++row)
    for (Offset k = starts[row]; k < starts[row + 1]; ++k) dense[row].at(columns[k]) = values[k];
  return dense;
}

TEST(SparseProduct, EqualsTheDenseOneFromEmptyRowsToFullOnes) {
  std::mt19937 random(3);
  linalg::SparseProduct product;
  linalg::CsrStore store;
  for (const double density : {0.0, 0.02, 0.9, 0.2}) {
    const Dense a = random_dense(30, 20, 0.1, random);
    const Dense b = random_dense(20, 150, density, random);
    Dense expected(30, std::vector<double>(150));
    for (int i = 0; i < 30; ++i)
      for (int k = 0; k < 20; ++k)
        for (int j = 0; j < 150; ++j) expected[i][j] += a[i][k] * b[k][j];
    EXPECT_EQ(dense_of(product(sparse_of(a), sparse_of(b), store), 150), expected) << density;
  }
}

TEST(Transpose, TurnsAWindowOfColumnsIntoSortedRows) {
  std::mt19937 random(4);
  const Dense a = random_dense(200, 12, 0.3, random);
  Dense expected(5, std::vector<double>(200));
  for (int i = 0; i < 200; ++i)
    for (int j = 0; j < 5; ++j) expected[j][i] = a[i][4 + j];
  linalg::CsrStore store;
  Scratch<Index> work("sprue::test::work");
  const Csr transposed = linalg::transpose(sparse_of(a), 4, 5, store, work);
  EXPECT_EQ(dense_of(transposed, 200), expected);
  EXPECT_EQ(to_host(transposed.columns), to_host(sparse_of(expected).columns));
}

TEST(AssembledMatrix, TakesTheSecondDifferenceOfAParabola) {
  constexpr int n = 9;
  const Grid grid(n, uniform, 0);
  const linalg::AssembledMatrix matrix(grid.layout, grid.rows);
  const Out<double> y("sprue::test::y", grid.layout.owned());
  matrix.multiply(-1, grid.field([](GlobalIndex point) { return std::pow(point / n, 2); }), y);
  const std::vector<double> found = to_host(y);
  for (Index k = 0; k < grid.layout.owned(); ++k) {
    const GlobalIndex row = (grid.layout.first() + k) / n;
    EXPECT_EQ(found[k], row == 0 ? 1 : row == n - 1 ? 3 - 2 * n : 2);
  }
}

TEST(Submatrix, AndItsLoadGiveTheRowsOfTheWhole) {
  const Grid grid(12, uniform);
  const Out<double> x = grid.field([](GlobalIndex point) { return point * point % 17; });
  const Out<double> whole("sprue::test::whole", grid.layout.owned());
  grid.matrix().apply(x, whole);
  linalg::Submatrix submatrix;
  for (const GlobalIndex end : {144, 60, 0}) {
    std::vector<Flag> is_unknown(grid.layout.owned());
    for (Index k = 0; k < grid.layout.owned(); ++k)
      is_unknown[k] = grid.layout.first() + k < end && (grid.layout.first() + k) % 5 != 0 ? 1 : 0;
    const linalg::Matrix part = submatrix.select(grid.matrix(), to_device("sprue::test::is_unknown", is_unknown));
    const Out<double> packed("sprue::test::packed", part.layout.size());
    const Out<double> load("sprue::test::load", part.rows());
    const Out<double> sum("sprue::test::sum", part.rows());
    gather(In<double>(x), submatrix.places(), packed);
    submatrix.load_of_given(x, load);
    part.apply(packed, sum);
    combine(-1, load, 1, sum);
    gather(In<double>(whole), submatrix.places(), load);
    EXPECT_EQ(to_host(sum), to_host(load));
  }
}

TEST(Components, FollowASnakeBackAndForthOverTheRanks) {
  // The columns up to 9 are joined at alternate ends, and the others not at all.
  constexpr int n = 12;
  const Grid grid(n, [](GlobalIndex a, GlobalIndex b) {
    return b == a + n || (b % n <= 9 && a / n == (a % 2 == 0 ? n - 1 : 0)) ? 1 : 0;
  });
  std::vector<GlobalIndex> expected = grid.numbers();
  for (GlobalIndex& number : expected) number = number % n <= 9 ? 0 : number % n;
  EXPECT_EQ(to_host(linalg::connected_components(grid.matrix())), expected);
}

TEST(SmallSymmetric, SolvesRowsOfVeryDifferentSizesAndSkipsEmptyOnes) {
  linalg::SmallSymmetric a(3);
  a(0, 0) = 2;
  a(0, 2) = a(2, 0) = -1e-10;
  a(2, 2) = 2e-20;
  EXPECT_THAT(a.solve({1, 5, 1e-10}),
              testing::ElementsAre(testing::DoubleNear(1, 1e-14), 0, testing::DoubleNear(1e10, 1e-4)));
}

}  // namespace
}  // namespace sprue::test
