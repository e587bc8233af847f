#include "physics/infusion/sensors.hpp"

#include "physics/common/probe.hpp"

namespace sprue::infusion {
namespace {

constexpr Index values_a_reading = 5;

void interpolate(const In<fem::Stencil>& stencils, const In<double>& pore_volume, const NodeStates& at,
                 const Out<double>& values) {
  Kokkos::parallel_for(
      "sprue::infusion::read_sensors", Range(0, size_of(stencils)), KOKKOS_LAMBDA(Index sensor) {
        const fem::Stencil& stencil = stencils(sensor);
        double sums[values_a_reading] = {};
        for (int k = 0; k < stencil.size; ++k) {
          const Index node = stencil.node[k];
          const bool is_filling = at.wet(node) == 0 && at.room(node) <= pore_volume(node);
          sums[0] += stencil.weight[k] * (at.wet(node) != 0 ? 1 : fill_factor(at.room(node), pore_volume(node)));
          sums[1] += stencil.weight[k] * (is_filling ? at.inflow(node) / pore_volume(node) : 0);
          sums[2] += stencil.weight[k] * at.impulse(node);
          sums[3] += stencil.weight[k] * at.pressure(node);
          sums[4] += stencil.weight[k] * at.lift(node);
        }
        for (int k = 0; k < values_a_reading; ++k) values(sensor * values_a_reading + k) = sums[k];
      });
}

}  // namespace

Sensors::Sensors(const std::vector<Sensor>& sensors, const Mould& mould)
    : mould_(mould), values_("sprue::infusion::readings", sensors.size() * values_a_reading) {
  std::vector<fem::Stencil> stencils;
  stencils.reserve(sensors.size());
  for (const Sensor& sensor : sensors)
    stencils.push_back(
        place_probe(mould.domain, sensor.position, sensor.place, " On a curved part, write {at: [...], snap: true}.")
            .stencil);
  stencils_ = to_device("sprue::infusion::stencils", stencils);
}

std::vector<Reading> Sensors::read(const Snapshot& part) const {
  interpolate(stencils_, mould_.darcy.pore_volume, part, values_);
  std::vector<double> values = to_host(values_);
  mould_.comm().sum_each(values.data(), count_of(values));
  std::vector<Reading> readings;
  for (std::size_t k = 0; k < values.size(); k += values_a_reading)
    readings.push_back(
        {values[k], values[k + 1], values[k + 2], values[k + 3], values[k + 4] + values[k + 3] / part.fluidity});
  return readings;
}

}  // namespace sprue::infusion
