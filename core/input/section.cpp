#include "core/input/section.hpp"

namespace sprue {

const Section* Section::find(const std::string& key) const {
  if (kind != Kind::table) return nullptr;
  for (const Section& child : children)
    if (child.name == key) return &child;
  return nullptr;
}

std::vector<std::string> Section::names() const {
  std::vector<std::string> all;
  all.reserve(children.size());
  for (const Section& child : children) all.push_back(child.name);
  return all;
}

Place place_within(Place parent, const std::string& child) {
  parent.key += (parent.key.empty() ? "" : ".") + child;
  return parent;
}

}  // namespace sprue
