#include "physics/common/materials.hpp"

namespace sprue {
namespace {

Materials::Table append(const Property& property, std::vector<Materials::Piece>& pieces) {
  const std::vector<Property::Row>& rows = property.rows;
  const Index first = count_of(pieces);
  pieces.push_back({rows.front().temperature, rows.front().value});
  if (rows.size() == 1) return {first, first};
  double integral = 0;
  for (std::size_t k = 0; k + 1 < rows.size(); ++k) {
    const double width = rows[k + 1].temperature - rows[k].temperature;
    pieces.push_back({rows[k].temperature, rows[k].value, (rows[k + 1].value - rows[k].value) / width, integral});
    integral += width * (rows[k].value + rows[k + 1].value) / 2;
  }
  pieces.push_back({rows.back().temperature, rows.back().value, 0, integral});
  return {first, count_of(pieces) - 1};
}

}  // namespace

Materials::Materials(const std::vector<ThermalMaterial>& materials, const std::vector<Index>& regions)
    : regions_(to_device("sprue::energy::regions", regions)) {
  std::vector<Tables> tables;
  std::vector<Piece> pieces;
  tables.reserve(materials.size());
  for (const ThermalMaterial& material : materials)
    tables.push_back({append(material.conductivity, pieces), append(material.specific_heat, pieces), material.density});
  tables_ = to_device("sprue::energy::tables", tables);
  pieces_ = to_device("sprue::energy::pieces", pieces);
}

}  // namespace sprue
