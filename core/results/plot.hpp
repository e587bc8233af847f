#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sprue {

/// A diagram for people. Its values are in the units that its axes name.
struct Plot {
  enum class Style : std::uint8_t { line, dots, bars };

  struct Series {
    std::string name;
    Style style = Style::line;
    std::vector<double> x = {};  ///< unused if the plot has categories
    std::vector<double> y = {};  ///< what is not finite is left out
  };

  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series = {};
  std::vector<std::string> categories = {};  ///< names along x, in place of numbers
  bool is_logarithmic = false;               ///< in y
};

}  // namespace sprue
