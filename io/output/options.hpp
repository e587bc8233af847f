#pragma once

#include <optional>

#include "core/input/entry.hpp"

namespace sprue::io {

/// A deck's `output`.
struct OutputOptions {
  std::optional<double> every = {};  ///< s between the frames of a time series
  bool with_tecplot = false;
};

Key output_key();
OutputOptions read_output_options(const Entry& output);

}  // namespace sprue::io
