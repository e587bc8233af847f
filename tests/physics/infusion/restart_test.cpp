// A fill goes on from a checkpoint as if it had not stopped.

#include "tests/physics/infusion/run.hpp"
#include "tests/physics/restarts.hpp"

namespace sprue::test {
namespace {

void expect_restarts_of(const HostMesh& mesh, const std::vector<std::string>& deck, double tolerance) {
  expect_restarts([&](const Options& options) { return fill(mesh, deck, options); },
                  {"fill_time", "injected_volume", "filled_fraction"}, tolerance);
}

TEST(Restart, AcrossGatesThatOpenAndClose) {
  expect_restarts_of(strip(),
                     {"sensors.s=[0.55, 0.05, 0]", "gates.middle={pressure: 3e5, open: {when_wet: s, delay: 5}}",
                      "gates.xmin.close={when_wet: s}", "gates.late={pressure: 2e5, open: {at: 260}}", "time.step=20"},
                     1e-6);
}

TEST(Restart, OfAPumpInASealedPart) { expect_restarts_of(strip(), {"gates.xmin={flow_rate: 1e-6}"}, 1e-6); }

TEST(Restart, OnceTheFlowHasBeenSmoothed) {
  expect_restarts_of(box_of(Shape::quadrilateral, {1, 0.4}, {20, 20}),
                     {"preforms.default.permeability=[1e-10, 1e-11]", "preforms.default.direction=[1, 2]",
                      "vents.v={at: [0.5, 0.2], radius: 0.11}", "cavity_pressure=0"},
                     1e-4);
}

}  // namespace
}  // namespace sprue::test
