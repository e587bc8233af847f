#include "io/mesh/msh_cursor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "io/mesh/text.hpp"

namespace sprue::io {
namespace {

constexpr const char* copy_again = "It was cut short or damaged. Copy or export it again.";

}  // namespace

void MshCursor::refuse(const std::string& cause, const std::string& fix) const {
  if (is_binary()) throw InputError({source_, 0, fmt::format("byte {}", at_)}, cause, fix);
  const std::string_view read = bytes_.substr(0, at_);
  throw InputError({source_, 1 + std::count(read.begin(), read.end(), '\n')}, cause, fix);
}

void MshCursor::refuse_early_end() const {
  refuse(fmt::format("the file ends inside the section {}", excerpt(section_)), copy_again);
}

void MshCursor::skip_blanks() {
  while (at_ < bytes_.size() && is_blank(bytes_[at_])) ++at_;
}

std::string_view MshCursor::word() {
  skip_blanks();
  if (at_ == bytes_.size()) refuse_early_end();
  const std::size_t start = at_;
  while (at_ < bytes_.size() && !is_blank(bytes_[at_])) ++at_;
  return bytes_.substr(start, at_ - start);
}

std::string_view MshCursor::rest_of_line() {
  const std::size_t start = at_;
  const std::size_t end = bytes_.find('\n', at_);
  at_ = end == std::string_view::npos ? bytes_.size() : end + 1;
  return trimmed(bytes_.substr(start, at_ - start));
}

std::string_view MshCursor::begin_section() {
  skip_blanks();
  if (at_ == bytes_.size()) return {};
  if (bytes_[at_] != '$')
    refuse(fmt::format("{} stands where a section such as $MeshFormat or $Nodes should begin", excerpt(word())),
           "Save the mesh in Gmsh's MSH format, version 2.2 or 4.1.");
  section_ = word();
  rest_of_line();
  return section_;
}

void MshCursor::end_section() {
  const std::string end = fmt::format("$End{}", section_.substr(1));
  const std::string_view found = word();
  if (found != end)
    refuse(fmt::format("{} stands where the counts say that {} should", excerpt(found), end), copy_again);
}

void MshCursor::skip_section() {
  at_ = std::min(bytes_.find(fmt::format("$End{}", section_.substr(1)), at_), bytes_.size());
  word();
}

template <class T>
T MshCursor::binary() {
  if (bytes_.size() - at_ < sizeof(T)) refuse_early_end();
  T value;
  std::memcpy(&value, bytes_.data() + at_, sizeof(T));
  at_ += sizeof(T);
  return value;
}

std::int64_t MshCursor::text_integer() {
  const std::string_view text = word();
  const std::optional<std::int64_t> value = to_integer(text);
  if (!value) refuse(excerpt(text) + " stands where a whole number should", copy_again);
  return *value;
}

std::int64_t MshCursor::integer() { return is_binary() ? binary<std::int32_t>() : text_integer(); }

std::int64_t MshCursor::size() {
  if (!is_binary()) return text_integer();
  return size_bytes_ == 4 ? binary<std::uint32_t>() : binary<std::int64_t>();
}

double MshCursor::real() {
  if (is_binary()) return binary<double>();
  const std::string_view text = word();
  const std::optional<double> value = to_real(text);
  if (!value) refuse(excerpt(text) + " stands where a finite number should", copy_again);
  return *value;
}

Vec3 MshCursor::point() { return {real(), real(), real()}; }  // braces evaluate from left to right

Index MshCursor::checked_count(std::int64_t count, int values, const char* things) const {
  const std::size_t least_bytes = static_cast<std::size_t>(values) * (is_binary() ? 4 : 2);
  if (count < 0 || static_cast<std::size_t>(count) > (bytes_.size() - at_) / least_bytes)
    refuse(fmt::format("the file announces {} {}, which its remaining {} cannot hold", words::count(count), things,
                       words::count(static_cast<std::int64_t>(bytes_.size() - at_), "byte")),
           copy_again);
  if (count > std::numeric_limits<Index>::max())
    refuse(fmt::format("{} {} are more than the limit of 2^31", words::count(count), things),
           "Give a coarser mesh, and refine it with mesh.refine.");
  return static_cast<Index>(count);
}

}  // namespace sprue::io
