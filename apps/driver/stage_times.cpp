#include "apps/driver/stage_times.hpp"

#include <algorithm>

#include "core/device/session.hpp"

namespace sprue::driver {

void StageTimes::end_of(const std::string& stage) {
  wait_for_device();
  auto known = std::find_if(seconds_.begin(), seconds_.end(), [&](const auto& each) { return each.first == stage; });
  if (known == seconds_.end()) known = seconds_.emplace(known, stage, 0);
  known->second += comm_.max(stage_.seconds());
  stage_.lap();
}

void StageTimes::report(Results& results) const {
  for (const auto& [stage, seconds] : seconds_) results.set({"run", "seconds", stage}, seconds);
  results.set({"run", "seconds", "total"}, comm_.max(whole_.seconds()));
}

}  // namespace sprue::driver
