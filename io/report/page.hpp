#pragma once

#include <string>
#include <vector>

#include "core/results/results.hpp"
#include "io/output/thinned_history.hpp"
#include "io/report/assets.hpp"

namespace sprue::report {

/// What a page tells, beyond the results.
struct Context {
  std::string title;
  std::vector<std::string> warnings = {};
  std::vector<std::string> description = {};  ///< the case in words
  std::string deck = {};                      ///< as YAML
  std::string scene = {};                     ///< from `scene_of`; empty for a case without a mesh
};

/// The text of report.html. It refers to nothing outside itself, and all but its views and plots is plain HTML.
std::string page_of(const Context& context, const Results& results, const io::ThinnedHistory& history,
                    const Assets& assets = built_in_assets());

}  // namespace sprue::report
