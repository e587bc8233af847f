#pragma once

#include <string>

#include "core/mesh/elements.hpp"

namespace sprue {

bool contains(const Group& group, Element element);
bool is_empty(const Group& group);

/// Adds the members of `other` to `group`.
void join(Group& group, const Group& other);

/// All its names: "patch2 (set_4)".
std::string label_of(const Group& group);

/// Whether a group answers to `name`, in upper or lower case.
bool has_group(const HostMesh& mesh, const std::string& name);

}  // namespace sprue
