#pragma once

#include <algorithm>

#include "apps/study/plan.hpp"
#include "core/results/recorder.hpp"

namespace sprue::study {

/// Tells a physics how little is read of a study's run.
class Reader : public Recorder {
 public:
  explicit Reader(const Plan& plan) : results_(plan.results()) {}

  bool wants_course() const override { return false; }
  bool wants_result(const std::string& key) const override {
    return std::any_of(results_.begin(), results_.end(), [&](const Result& result) { return result.key == key; });
  }

 private:
  std::vector<Result> results_;
};

}  // namespace sprue::study
