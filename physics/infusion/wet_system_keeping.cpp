// A WetSystem in a checkpoint.

#include "core/device/keeping.hpp"
#include "physics/infusion/wet_system.hpp"

namespace sprue::infusion {
namespace {

In<Flag> having_rows(const In<Index>& rows) {
  const auto has_row = uninitialized<Flag>("sprue::infusion::has_row", rows.size());
  Kokkos::parallel_for(
      "sprue::infusion::having_rows", Range(0, size_of(rows)),
      KOKKOS_LAMBDA(Index node) { has_row(node) = rows(node) != none ? 1 : 0; });
  return has_row;
}

}  // namespace

void WetSystem::keep(Archive& archive) {
  archive.keep("system.effort", solver_.effort());
  if (!archive.has_hints()) return;

  // The solver is taken through the same wet sets again, which leaves it with the same coarse levels.
  std::optional<GlobalIndex> fingerprint = fingerprint_;
  bool is_adapted = solver_.is_adapted();
  const auto wet = uninitialized<Flag>("sprue::infusion::kept_set", is_unknown_.size());
  Kokkos::deep_copy(wet, is_unknown_);
  archive.hint("system.matrix", fingerprint, is_adapted);
  hint(archive, "system.matrix", wet, set_up_rows_);
  if (archive.is_loading() && fingerprint) {
    if (is_adapted) set_wet(having_rows(set_up_rows_), *fingerprint + 1);
    set_wet(wet, *fingerprint);
  }

  bool has_responses = responses_.has_value();
  archive.hint("system.guesses", has_responses, response_error_, needs_exact_responses_);
  archive.hint_list("system.floating", floating_pressures_);
  hint(archive, "system.pressure", pressure_);
  for (std::size_t k = 0; k < response_fields_.size(); ++k)
    hint(archive, "system.response." + std::to_string(k), response_fields_[k]);
  if (has_responses && !responses_) {
    const std::vector<double> no_flows(mould_.ports.size() + air_.pockets().size());
    responses_.emplace(conditions_->floating, mould_.ports.size(), std::vector(response_fields_.size(), no_flows));
  }
  if (responses_) responses_->keep(archive);
}

}  // namespace sprue::infusion
