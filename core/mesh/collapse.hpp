#pragma once

#include <optional>

#include "core/mesh/elements.hpp"

namespace sprue {

/// An element that is in no mesh.
struct LooseElement {
  Shape shape = Shape::point;
  Corners corners = {};
};

bool repeats_a_node(Shape shape, const Index* corners);

/// What an element that repeats nodes really is: a triangle written as a quadrilateral, or a prism, pyramid or
/// tetrahedron written as a larger solid. It keeps its orientation. Nothing, if it is no shape of its own dimension.
std::optional<LooseElement> collapsed_form(Shape shape, const Index* corners);

}  // namespace sprue
