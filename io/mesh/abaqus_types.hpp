#pragma once

#include <optional>
#include <string>

#include "core/base/error.hpp"
#include "core/mesh/shape.hpp"

namespace sprue::io::abaqus {

struct ElementType {
  Shape shape;
  int nodes;  ///< the corners come first, except in a line, which runs from its first node to its last
};

/// What a name such as S4R or C3D10 stands for. Nothing for masses, springs and other things without extent, and an
/// InputError for what Sprue does not know.
std::optional<ElementType> element_type(const std::string& name, const Place& place);

}  // namespace sprue::io::abaqus
