#include <random>
#include <set>

#include "core/fem/element.hpp"
#include "core/fem/graph.hpp"
#include "core/fem/locate.hpp"
#include "core/mesh/description.hpp"
#include "core/partition/distribute.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

class Fem : public testing::TestWithParam<Shape> {
 protected:
  bool is_shell_ = dimension_of(GetParam()) == 2;
  Part part_ = distribute(shaken(box_of(GetParam(), {1, 1, 1}, {4, 4, 4}), 0.04), {}, world());
  Domain domain_{part_, world()};

  Vec3 interpolate_position(const fem::Stencil& stencil) const {
    Vec3 sum;
    for (int k = 0; k < stencil.size; ++k) sum += stencil.weight[k] * part_.mesh.points[stencil.node[k]];
    return {world().sum(sum.x), world().sum(sum.y), world().sum(sum.z)};
  }
};
INSTANTIATE_TEST_SUITE_P(EachShape, Fem, testing::ValuesIn(cell_shapes),
                         [](const auto& shape) { return name_of(shape.param); });

// The integrals of 1 and of the squared error in the gradient of 2 x - y.
template <Shape shape>
std::array<double, 2> integrals(const CellBlock& block, const In<Vec3>& points) {
  const In<Index> nodes = block.nodes;
  std::array<double, 2> sums{};
  Kokkos::parallel_reduce(
      "sprue::test::integrals", Range(0, block.owned),
      KOKKOS_LAMBDA(Index cell, double& measure, double& error) {
        const fem::Element<shape> element(nodes, points, cell);
        for (int q = 0; q < fem::Reference<shape>::points; ++q) {
          const fem::QuadraturePoint point = fem::Reference<shape>::gauss_point(q);
          const auto sample = element.sample(point.at);
          Vec3 miss{-2, 1, 0};
          for (int k = 0; k < corner_count(shape); ++k)
            miss += (2 * element.point[k].x - element.point[k].y) * sample.gradient[k];
          measure += point.weight * sample.measure;
          error += point.weight * sample.measure * dot(miss, miss);
        }
      },
      sums[0], sums[1]);
  return sums;
}

TEST_P(Fem, DistortedCellsFillTheBoxAndDifferentiateLinearFieldsExactly) {
  std::array<double, 2> sums{};
  for (const CellBlock& block : domain_.blocks())
    sums = fem::with_shape(block.shape,
                           [&](auto shape) { return integrals<decltype(shape)::value>(block, domain_.points()); });
  EXPECT_NEAR(world().sum(sums[0]), 1, 1e-12);
  EXPECT_LT(world().sum(sums[1]), 1e-24);
}

TEST_P(Fem, TheGraphJoinsTheNodesThatShareACell) {
  std::vector<std::set<Index>> expected(part_.mesh.node_count());
  const int corners = corner_count(GetParam());
  for (Index cell = 0; cell < part_.mesh.cell_count(); ++cell) {
    const Index* nodes = part_.mesh.corners(GetParam(), cell);
    for (int k = 0; k < corners; ++k) expected[nodes[k]].insert(nodes, nodes + corners);
  }
  const fem::NodeGraph graph = fem::make_node_graph(domain_);
  const std::vector<Offset> starts = to_host(graph.starts);
  const std::vector<Index> neighbours = to_host(graph.neighbours);
  for (Index node = 0; node < part_.owned_nodes; ++node)
    ASSERT_TRUE(std::equal(expected[node].begin(), expected[node].end(), neighbours.data() + starts[node],
                           neighbours.data() + starts[node + 1]))
        << node;
}

TEST_P(Fem, APointIsReadAtTheClosestPointOfTheBox) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> coordinate(-0.2, 1.2);
  for (int trial = 0; trial < 20; ++trial) {
    const Vec3 point{coordinate(random), coordinate(random), coordinate(random)};
    const Vec3 closest{std::clamp(point.x, 0.0, 1.0), std::clamp(point.y, 0.0, 1.0),
                       is_shell_ ? 0 : std::clamp(point.z, 0.0, 1.0)};
    const fem::Location location = fem::locate(domain_, point);
    EXPECT_NEAR(location.distance, norm(point - closest), 1e-10);
    EXPECT_LT(norm(interpolate_position(location.stencil) - closest), 1e-7);
  }
}

}  // namespace
}  // namespace sprue::test
