#include "physics/laminate/material.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue::laminate {
namespace {

struct TableRules {
  const char* x;
  const char* y;
  bool y_rises;
  const char* reason;
};

std::vector<TableRow> read_table(const Entry& table, const TableRules& rules) {
  std::vector<TableRow> rows;
  for (const std::vector<Entry>& values : table.rows()) {
    const TableRow row{values[0].number(), values[1].number()};
    if (!rows.empty() && row.x <= rows.back().x)
      throw InputError(values[0].place(),
                       fmt::format("the table runs backwards: the {} {} follows {}", rules.x, words::number(row.x),
                                   words::number(rows.back().x)),
                       fmt::format("Sort the rows by rising {}, and give each once.", rules.x));
    if (!rows.empty() && (rules.y_rises ? row.y < rows.back().y : row.y > rows.back().y))
      throw InputError(
          values[1].place(),
          fmt::format("the {} {} from {} to {} as the {} rises", rules.y, rules.y_rises ? "falls" : "rises",
                      words::number(rows.back().y), words::number(row.y), rules.x),
          rules.reason);
    rows.push_back(row);
  }
  return rows;
}

CompactionTables read_compaction(const Entry& entry, double dry_compaction) {
  CompactionTables tables{
      read_table(entry["fibre_fraction"]["table"],
                 {"compaction pressure", "fibre fraction", true,
                  "Pressure packs the fibres closer. Give the fibres' share of the volume, not the porosity."}),
      read_table(entry["permeability"]["table"],
                 {"fibre fraction", "permeability", false,
                  "Closer fibres let less through. The first column is the fibres' share, not the porosity."})};
  for (TableRow& row : tables.log_permeability) row.y = std::log(row.y);
  tables.dry_fraction = interpolate(tables.fraction.data(), count_of(tables.fraction), dry_compaction).value;
  return tables;
}

Expression one_less(const Expression& share) {
  std::vector<Instruction> program = share.program();
  program.insert(program.end(),
                 {{Instruction::Code::negate}, {Instruction::Code::constant, 1}, {Instruction::Code::add}});
  return Expression(std::move(program));
}

}  // namespace

std::array<double, 3> Material::principal() const {
  return {permeability.front(), permeability[std::min<std::size_t>(1, permeability.size() - 1)], permeability.back()};
}

Material read_material(const Entry& entry, double dry_compaction) {
  if (!entry["permeability"].given())
    throw InputError(entry["permeability"].place(), "this key is missing",
                     "Give one value, or the principal values [K1, K2, K3]. A preform may have a layup instead.");
  Material material{entry.name(), entry.place(), entry["permeability"].numbers()};
  const Entry porosity = entry["porosity"];
  const Entry fraction = entry["fibre_fraction"];
  if (porosity.given() && fraction.given())
    throw InputError(fraction.place(), "both porosity and fibre_fraction are given",
                     "Keep one of them: they add up to 1.");
  if (!porosity.given() && !fraction.given())
    throw InputError(porosity.place(), "this key is missing",
                     "Give the open share of the volume, or the fibres' share as fibre_fraction.");
  material.is_given_by_fibre = fraction.given();
  material.porosity = fraction.given() ? one_less(fraction.expression()) : porosity.expression();
  if (!entry["compaction"].given()) return material;

  if (material.porosity.is_constant() && material.porosity({}) >= 1)
    throw InputError(entry["compaction"].place(), "the fabric has no fibres to compact",
                     "Give the porosity or fibre_fraction that it has at the given thickness.");
  material.compaction = read_compaction(entry["compaction"], dry_compaction);
  return material;
}

void check_reach_of_tables(const Material& material, double dry_compaction, Log& log) {
  if (!material.compaction) return;
  const auto& [fraction, permeability, dry_fraction] = *material.compaction;
  // A table that ends at 1 bar serves for 1 atm.
  if (fraction.back().x < 0.95 * dry_compaction)
    log.warn(fmt::format("{} ends at {}, and the bag presses with {}. Its last row holds beyond that.",
                         to_string(material.where("compaction.fibre_fraction")), words::pressure(fraction.back().x),
                         words::pressure(dry_compaction)));
  if (!permeability.empty() &&
      (permeability.front().x > fraction.front().y + 0.005 || permeability.back().x < dry_fraction - 0.005))
    log.warn(fmt::format("{} does not cover the fibre fractions from {} to {}. Its end rows hold beyond it.",
                         to_string(material.where("compaction.permeability")), words::number(fraction.front().y),
                         words::number(dry_fraction)));
}

}  // namespace sprue::laminate
