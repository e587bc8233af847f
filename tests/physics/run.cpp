#include "tests/physics/run.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "apps/driver/set_up.hpp"
#include "io/deck/deck.hpp"

namespace sprue::test {
namespace {

class MemoryRecorder : public Recorder {
 public:
  MemoryRecorder(Solved& solved, const Options& options) : solved_(solved), options_(options) {}
  bool wants_course() const override { return !options_.only_result; }
  bool wants_result(const std::string& key) const override { return options_.only_result.value_or(key) == key; }
  void waypoint(const Archive::Listing& list) override {
    if (options_.on_waypoint) options_.on_waypoint(list);
  }
  void begin_history(const std::vector<std::string>& columns) override { solved_.columns = columns; }
  void add_row(const std::vector<double>& values) override {
    solved_.rows.push_back(values);
    if (options_.on_row) options_.on_row();
  }

 private:
  Solved& solved_;
  const Options& options_;
};

std::vector<Vec3> centres_of(const Part& part) {
  std::vector<Vec3> centres;
  for (const Shape shape : part.cell_shapes())
    for (Index cell = 0; cell < part.owned_cells[shape]; ++cell) {
      Vec3& centre = centres.emplace_back();
      for (int k = 0; k < corner_count(shape); ++k)
        centre += part.mesh.points[part.mesh.corners(shape, cell)[k]] / corner_count(shape);
    }
  return centres;
}

}  // namespace

const std::vector<double>& Solved::field(const std::string& name) const {
  for (const NodeField& field : results.fields)
    if (field.name == name) return field.values;
  for (const CellField& field : results.cell_fields)
    if (field.name == name) return field.values;
  throw std::out_of_range("there is no field " + name);
}

std::vector<double> Solved::column(const std::string& name) const {
  const auto place = static_cast<std::size_t>(std::find(columns.begin(), columns.end(), name) - columns.begin());
  std::vector<double> values(rows.size());
  std::transform(rows.begin(), rows.end(), values.begin(), [&](const auto& row) { return row.at(place); });
  return values;
}

double Solved::error(const std::string& name, const std::function<double(const Vec3&)>& exact, int component) const {
  const std::vector<double>& values = field(name);
  double sum = 0;
  for (std::size_t cell = 0; cell < centres.size(); ++cell)
    sum += std::pow(values[cell * (values.size() / centres.size()) + component] - exact(centres[cell]), 2);
  return std::sqrt(world().sum(sum) / world().sum(count_of(centres)));
}

Solved solve(const Physics& physics, const std::string& deck, const HostMesh& mesh,
             const std::vector<std::string>& changes, const Options& options) {
  Section section = io::parse_deck(deck, "deck.yaml");
  for (const std::string& change : changes) io::apply_override(section, change);
  const Key key = key::table("deck", "", physics.keys);
  Log log;
  const std::unique_ptr<Model> model = physics.read(Entry::checked(section, key), log);
  driver::SetUp set_up(*model, mesh, {options.refinements}, options.comm, log);
  Solved solved;
  MemoryRecorder recorder(solved, options);
  solved.results = set_up.simulation().solve(recorder, log);
  solved.warnings = log.warnings();
  solved.points = set_up.part().mesh.points;
  solved.centres = centres_of(set_up.part());
  return solved;
}

testing::AssertionResult is_close(double actual, double expected, double tolerance) {
  if (std::abs(actual - expected) <= tolerance * std::abs(expected)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format("{:.10g} is {:.2g} off {:.10g}", actual, actual / expected - 1,
                                                    expected);
}

HostMesh bent_cube(Shape shape, Index cells) {
  return mapped(box_of(shape, {1, 1, 1}, {cells, cells, cells}), [](const Vec3& p) {
    return p + 0.05 * Vec3{std::sin(pi * p.x) * std::cos(2 * p.y + p.z), std::sin(pi * p.y) * std::cos(3 * p.z - p.x),
                           std::sin(pi * p.z) * std::sin(2 * p.x + p.y)};
  });
}

}  // namespace sprue::test
