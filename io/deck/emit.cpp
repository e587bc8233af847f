#include <algorithm>

#include <yaml-cpp/yaml.h>

#include "io/deck/deck.hpp"

namespace sprue::io {
namespace {

using Kind = Section::Kind;

constexpr std::size_t longest_line = 80;

// About how long it would be on one line.
std::size_t width_of(const Section& section) {
  std::size_t width = section.name.size() + section.text.size() + 4;
  for (const Section& child : section.children) width += width_of(child);
  return width;
}

bool fits_one_line(const Section& section) {
  const auto is_table = [](const Section& child) { return child.kind == Kind::table; };
  return std::none_of(section.children.begin(), section.children.end(), is_table) &&
         (section.kind == Kind::list || width_of(section) <= longest_line);
}

void emit(const Section& section, bool is_root, YAML::Emitter& out) {
  if (section.kind == Kind::scalar) {
    out << section.text;
    return;
  }
  if (!is_root && fits_one_line(section)) out << YAML::Flow;
  const bool is_list = section.kind == Kind::list;
  out << (is_list ? YAML::BeginSeq : YAML::BeginMap);
  for (const Section& child : section.children) {
    if (!is_list) out << YAML::Key << child.name << YAML::Value;
    emit(child, false, out);
  }
  out << (is_list ? YAML::EndSeq : YAML::EndMap);
}

}  // namespace

std::string deck_text(const Section& deck) {
  YAML::Emitter out;
  emit(deck, true, out);
  return std::string(out.c_str()) + "\n";
}

}  // namespace sprue::io
