#include "tests/physics/infusion/run.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "apps/driver/set_up.hpp"
#include "io/deck/deck.hpp"
#include "physics/infusion/model.hpp"

namespace sprue::test {
namespace {

class MemoryRecorder : public Recorder {
 public:
  MemoryRecorder(Fill& fill, std::function<void()> on_row) : fill_(fill), on_row_(std::move(on_row)) {}

  void begin_history(const std::vector<std::string>& columns) override { fill_.columns = columns; }
  void add_row(const std::vector<double>& values) override {
    fill_.rows.push_back(values);
    if (on_row_) on_row_();
  }

 private:
  Fill& fill_;
  std::function<void()> on_row_;
};

std::string base_deck(int dimension) {
  return fmt::format(
      "resin: {{viscosity: {}}}\npreforms:\n  default: {{permeability: {}, porosity: {}{}}}\ngates:\n  xmin: "
      "{{pressure: {}}}\n",
      viscosity, permeability, porosity, dimension == 2 ? fmt::format(", thickness: {}", thickness) : "",
      gate_pressure);
}

}  // namespace

const std::vector<double>& Fill::field(const std::string& name) const {
  return std::find_if(results.fields.begin(), results.fields.end(), [&](const NodeField& f) { return f.name == name; })
      ->values;
}

double Fill::imbalance() const {
  return std::abs(((*this)["injected_volume"] - (*this)["vented_volume"]) / (*this)["pore_volume"] -
                  (*this)["filled_fraction"]);
}

Fill fill(const HostMesh& mesh, const std::vector<std::string>& changes, const Options& options) {
  Section deck = io::parse_deck(base_deck(mesh.dimension()), "deck.yaml");
  for (const std::string& change : changes) io::apply_override(deck, change);
  const Physics physics = infusion::physics();
  const Key key = key::table("deck", "", physics.keys);
  Log log;
  const std::unique_ptr<Model> model = physics.read(Entry::checked(deck, key), log);
  driver::SetUp set_up(*model, mesh, {options.refinements}, options.comm, log);

  Fill done;
  MemoryRecorder recorder(done, options.on_row);
  done.results = set_up.simulation().solve(recorder, log);
  done.warnings = log.warnings();
  done.points = set_up.part().mesh.points;
  return done;
}

HostMesh strip() {
  HostMesh mesh = box_of(Shape::triangle, {1, 0.1}, {50, 5});
  add_node_group(mesh, "middle", [](const Vec3& p) { return std::abs(p.x - 0.5) < 1e-9; });
  add_node_group(mesh, "late", [](const Vec3& p) { return std::abs(p.x - 0.8) < 1e-9; });
  // The lines across it at every tenth of a metre stay straight.
  return mapped(mesh, [](const Vec3& p) {
    return Vec3{p.x + 0.002 * std::sin(10 * pi * p.x) * std::sin(37 * p.y + 1), p.y, 0};
  });
}

testing::AssertionResult is_close(double actual, double expected, double tolerance) {
  if (std::abs(actual - expected) <= tolerance * std::abs(expected)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format("{:.10g} is {:.2g} off {:.10g}", actual, actual / expected - 1,
                                                    expected);
}

}  // namespace sprue::test
