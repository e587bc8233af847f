#pragma once

#include "io/report/picture.hpp"

namespace sprue::report {

/// About what `encode` makes of it, before base 64.
double bytes_of(const Picture& picture);

/// Puts each point where `target` says, and drops the points and elements that this leaves with no purpose.
/// A target must be its own target.
void collapse(Picture& picture, const std::vector<Index>& target);

/// Joins neighbouring points until the picture takes at most `bytes`, or as few as its shared points allow.
/// Points join only along the outline, within the surface or within the inside, so thin walls and corners stay.
void coarsen(Picture& picture, double bytes);

}  // namespace sprue::report
