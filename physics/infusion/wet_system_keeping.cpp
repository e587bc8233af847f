// A WetSystem in a checkpoint.

#include "core/device/keeping.hpp"
#include "physics/infusion/wet_system.hpp"

namespace sprue::infusion {

void WetSystem::keep(Archive& archive) {
  archive.keep("system.effort", solver_.effort());
  if (!archive.has_hints()) return;

  archive.hint("system.matrix", fingerprint_);
  hint(archive, "system.matrix", is_unknown_);
  if (archive.is_loading() && fingerprint_) solver_.select(is_unknown_, true);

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
