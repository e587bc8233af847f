#pragma once

#include <string_view>

namespace sprue::report {

/// The texts that every page carries.
struct Assets {
  std::string_view three;  ///< draws the view; empty if the build did not find it
  std::string_view chart;  ///< draws the plots; likewise
  std::string_view style;
  std::string_view script;
};

Assets built_in_assets();

}  // namespace sprue::report
