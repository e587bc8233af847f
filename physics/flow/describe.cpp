#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/common/reporting.hpp"
#include "physics/flow/fit_report.hpp"
#include "physics/flow/report.hpp"

namespace sprue::flow {
namespace {

using words::number;

std::optional<Vec3> constant_of(const VectorExpression& vector) {
  if (!std::all_of(vector.begin(), vector.end(), [](const Expression& part) { return part.is_constant(); })) return {};
  return Vec3{vector[0]({}), vector[1]({}), vector[2]({})};
}

std::string describe(const VectorExpression& velocity) {
  const std::optional<Vec3> constant = constant_of(velocity);
  return constant ? describe_velocity(*constant) : "a velocity given by a formula";
}

std::string describe_model(const Rheology& rheology) {
  using Model = Rheology::Model;
  if (rheology.model == Model::newtonian) return fmt::format("a viscosity of {} Pa s", number(rheology.level));
  const char* name = rheology.model == Model::power_law ? "power-law"
                     : rheology.model == Model::carreau ? "Carreau"
                                                        : "Cross";
  return fmt::format("a {} viscosity of index {}, which is {}, {} and {} Pa s at 1, 100 and 10,000 1/s", name,
                     number(rheology.index), number(rheology.at_reference(1)), number(rheology.at_reference(100)),
                     number(rheology.at_reference(1e4)));
}

std::string describe_shift(const Fluid& fluid) {
  const TemperatureShift& shift = fluid.viscosity.shift;
  const double temperature = fluid.thermal ? shift.reference + 10 : fluid.temperature;
  return fmt::format("That is at {}. At {}, the {} shift multiplies its times by {}.",
                     words::temperature(shift.reference), words::temperature(temperature),
                     shift.model == TemperatureShift::Model::wlf ? "WLF" : "Arrhenius", number(shift(temperature)));
}

std::string describe_inlet(const Boundary& inlet, const Fluid& fluid) {
  if (inlet.flow_rate)
    return fmt::format("{}, or {}", words::mass_flow(fluid.density * *inlet.flow_rate),
                       words::flow_rate(*inlet.flow_rate));
  return inlet.velocity ? describe(*inlet.velocity) : words::pressure(inlet.pressure.value_or(0));
}

std::string describe(const Boundary& boundary, const Fluid& fluid) {
  const std::string& name = boundary.group.name;
  if (boundary.type == Boundary::Type::symmetry) return fmt::format("Plane of symmetry {}.", name);
  if (boundary.type == Boundary::Type::outlet) {
    std::vector<std::string> zones(boundary.zones.size());
    std::transform(boundary.zones.begin(), boundary.zones.end(), zones.begin(),
                   [](const Zone& zone) { return zone.name; });
    return fmt::format(
        "Outlet {}: {}{}.", name, words::pressure(boundary.pressure.value_or(0)),
        zones.empty() ? "" : fmt::format("; {} {}", zones.size() == 1 ? "zone" : "zones", words::list(zones)));
  }
  const std::string thermal = fluid.thermal ? "; " + describe_condition(boundary.thermal) : "";
  if (boundary.type == Boundary::Type::inlet)
    return fmt::format("Inlet {}: {}{}.", name, describe_inlet(boundary, fluid), thermal);
  constexpr double usual_stress = 1e5;  // Pa
  const std::string slip =
      boundary.slip
          ? fmt::format("the melt slips, at {} under {}",
                        words::speed(boundary.slip->coefficient * std::pow(usual_stress, boundary.slip->exponent)),
                        words::stress(usual_stress))
          : "no slip";
  return fmt::format("Wall {}: {}{}{}.", name, slip,
                     boundary.velocity ? "; moves at " + describe(*boundary.velocity) : "", thermal);
}

}  // namespace

std::vector<std::string> describe_case(const Case& setup) {
  const Fluid& fluid = setup.fluid;
  std::vector<std::string> lines{fmt::format("The melt has a density of {} kg/m³ and {}.", number(fluid.density),
                                             describe_model(fluid.viscosity))};
  if (fluid.viscosity.shift.model != TemperatureShift::Model::none) lines.push_back(describe_shift(fluid));
  for (const std::string& line : describe_fit(fluid)) lines.push_back(line);
  if (fluid.thermal)
    lines.push_back(fmt::format("Its temperature is solved for, {} viscous heating: {}.",
                                fluid.viscous_heating ? "with" : "without", describe_material(*fluid.thermal)));
  for (const Boundary& boundary : setup.boundaries) lines.push_back(describe(boundary, fluid));
  if (setup.line_speed) lines.push_back(fmt::format("The line runs at {} m/min.", number(60 * *setup.line_speed)));
  if (setup.body_force) {
    const std::optional<Vec3> force = constant_of(*setup.body_force);
    lines.push_back(force ? fmt::format("A body force of ({}, {}, {}) N/m³ acts on the melt.", number(force->x),
                                        number(force->y), number(force->z))
                          : "A body force given by a formula acts on the melt.");
  }
  if (setup.time)
    lines.push_back(
        fmt::format("The melt starts from rest{}.",
                    fluid.thermal ? ", at " + describe_value(setup.initial_temperature, words::temperature) : ""));
  const std::vector<std::string> controls = describe_controls(setup.probes, setup.time, setup.solver.limits);
  lines.insert(lines.end(), controls.begin(), controls.end());
  lines.emplace_back(setup.solver.algorithm == SolverSettings::Algorithm::simple
                         ? "Velocity and pressure are solved in turn, by SIMPLE."
                         : "Velocity and pressure are solved together.");
  return lines;
}

}  // namespace sprue::flow
