#pragma once

#include <memory>

#include "core/domain/domain.hpp"

namespace sprue::laminate {

/// A shell that is resolved through its thickness, in solid cells.
struct Layers {
  Part part;
  std::unique_ptr<Domain> domain;  ///< it borrows the part
};

}  // namespace sprue::laminate
