#include "physics/reacting_flow/field.hpp"

#include "core/device/keeping.hpp"
#include "physics/chemistry/tables.hpp"

namespace sprue::reacting_flow {
namespace {

constexpr int lone_fields = 8;

int field_count(const Case& setup) {
  return (6 + setup.grid.dimensions) * (conserved::species + setup.species()) + setup.species() + lone_fields;
}

Index ghosts_along(int axis, const Grid& grid) { return axis < grid.dimensions ? reach_of_filter : 0; }

std::vector<double> weights_of(const Grid& grid, const Block& block, Index in_row) {
  std::vector<double> weights(Offset{3} * Box::rows_of_weights * in_row);
  for (int axis = 0; axis < 3; ++axis)
    for (Index i = 0; i < block.count.at(axis); ++i) {
      const Axis& own = grid.axes.at(axis);
      const Index point = block.first.at(axis) + i;
      Offset row = Offset{1} * axis * Box::rows_of_weights;
      for (const double weight : own.derivative(point)) weights[row++ * in_row + i] = weight;
      for (const double weight : own.filter(point)) weights[row++ * in_row + i] = weight;
      weights[row * in_row + i] = own.share(point);
    }
  return weights;
}

void keep_field(Archive& archive, const std::string& name, const Archive::Roll& points, const Box& box, double* field) {
  const auto values = uninitialized<double>("sprue::reacting::kept", box.size());
  Kokkos::parallel_for(
      "sprue::reacting::take_points", Range(0, box.size()),
      KOKKOS_LAMBDA(Index point) { values(point) = field[box.place(point)]; });
  keep(archive, name, points, values);
  Kokkos::parallel_for(
      "sprue::reacting::put_points", Range(0, archive.is_loading() ? box.size() : 0),
      KOKKOS_LAMBDA(Index point) { field[box.place(point)] = values(point); });
}

}  // namespace

double DeviceField::bytes_for(const Case& setup, const Block& block) {
  double places = 1;
  for (int axis = 0; axis < 3; ++axis) places *= block.count.at(axis) + 2 * ghosts_along(axis, setup.grid);
  return places * field_count(setup) * sizeof(double);
}

DeviceField::DeviceField(const Case& setup, const Block& block) : grid_(setup.grid), block_(block) {
  box_.dimensions = grid_.dimensions;
  Index places = 1;
  for (int axis = 0; axis < 3; ++axis) {
    box_.count[axis] = block.count.at(axis);
    box_.stride[axis] = places;
    box_.origin += ghosts_along(axis, grid_) * places;
    places *= block.count.at(axis) + 2 * ghosts_along(axis, grid_);
  }
  // An odd number of cache lines, so that the fields of a point do not crowd into one set of the cache.
  box_.places = ((places / most_lanes + 2) | 1) * most_lanes;
  box_.weights_in_row = *std::max_element(block.count.begin(), block.count.end()) + most_lanes;
  weights_ = to_device("sprue::reacting::weights", weights_of(grid_, block, box_.weights_in_row));
  box_.weights = weights_.data();

  const int species = field_.species = setup.species();
  std::vector<double> constants;
  constants.reserve(2 * setup.mechanism.species.size());
  for (const chemistry::Species& each : setup.mechanism.species) constants.push_back(each.molar_mass);
  for (const chemistry::Species& each : setup.mechanism.species) constants.push_back(1 / each.molar_mass);
  const chemistry::Tables tables(setup.mechanism);
  constants.insert(constants.end(), tables.thermo.begin(), tables.thermo.end());
  constants_ = to_device("sprue::reacting::constants", constants);
  field_.molar_masses = constants_.data();
  field_.moles_in_kilogram = field_.molar_masses + species;
  field_.thermo = field_.moles_in_kilogram + species;

  values_ = uninitialized<double>("sprue::reacting::fields", Offset{1} * field_count(setup) * box_.places);
  Kokkos::deep_copy(values_, 0);
  Fields next{values_.data(), box_.places};
  const auto take = [&](int count) { return std::exchange(next, next.from(count)); };
  for (Fields* fields : {&field_.state, &field_.stage, &field_.sum, &field_.error, &field_.sources, &field_.primitives})
    *fields = take(field_.width());
  field_.fluxes = take(grid_.dimensions * field_.width());
  field_.diffusivities = take(species);
  for (double** lone : std::array<double**, lone_fields>{&field_.density, &field_.pressure, &field_.sound_speed,
                                                         &field_.viscosity, &field_.conductivity, &field_.heat_release,
                                                         &field_.far_pressure, &field_.misfit})
    *lone = take(1).first;
}

Triple DeviceField::in_grid(Index point) const {
  const Triple& count = block_.count;
  return {block_.first[0] + point % count[0], block_.first[1] + point / count[0] % count[1],
          block_.first[2] + point / count[0] / count[1]};
}

Vec3 DeviceField::position(Index point) const { return grid_.position(in_grid(point)); }

void DeviceField::keep(Archive& archive) const {
  Archive::Roll points{"points", block_.size()};
  for (Index point = 0; point < block_.size(); ++point) {
    const Triple at = in_grid(point);
    const GlobalIndex number = at[0] + grid_.axes[0].points * (at[1] + GlobalIndex{grid_.axes[1].points} * at[2]);
    points.names.push_back({static_cast<std::uint64_t>(number), 0});
  }
  for (int k = 0; k < field_.width(); ++k)
    keep_field(archive, "gas.state." + std::to_string(k), points, box_, field_.state[k]);
  keep_field(archive, "gas.temperature", points, box_, field_.primitives[primitive::temperature]);
}

}  // namespace sprue::reacting_flow
