#pragma once

#include <string>

#include "core/partition/part.hpp"
#include "core/results/results.hpp"

namespace sprue::report {

/// With the libraries, the plots and base 64, this keeps a page under 10 MB.
inline constexpr double most_picture_bytes = 5e6;

/// Collective. What the page's views show, as JSON on the root: the part with its fields, its outlets, and its marks.
std::string scene_of(const Part& part, const Results& results, const Communicator& comm,
                     double picture_bytes = most_picture_bytes);

}  // namespace sprue::report
