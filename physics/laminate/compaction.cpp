#include "physics/laminate/compaction.hpp"

#include "physics/laminate/surface.hpp"

namespace sprue::laminate {

Compaction::Compaction(const std::vector<const Material*>& materials, double dry_compaction, const Surface& surface)
    : dry_compaction_(dry_compaction), shares_(surface.soft), area_(surface.area), dry_thickness_(surface.thickness) {
  std::vector<CompactionLaw> laws;
  std::vector<TableRow> rows;
  for (const Material* material : materials) {
    const auto& [fraction, permeability, dry_fraction] = material->compaction.value();
    CompactionLaw law{count_of(rows), count_of(fraction), count_of(permeability), dry_fraction, 0};
    rows.insert(rows.end(), fraction.begin(), fraction.end());
    rows.insert(rows.end(), permeability.begin(), permeability.end());
    law.dry_conductance = conductance(law, rows.data(), dry_fraction);
    laws.push_back(law);
  }
  laws_ = to_device("sprue::laminate::laws", laws);
  rows_ = to_device("sprue::laminate::table_rows", rows);
}

}  // namespace sprue::laminate
