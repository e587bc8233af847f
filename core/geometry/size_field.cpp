#include "core/geometry/size_field.hpp"

#include <cstring>
#include <utility>

namespace sprue {
namespace {

constexpr Index leaf_size = 4;

// The number of corners, the size, the reach, and the corners.
using Record = std::array<float, 15>;

}  // namespace

std::string pack(const std::vector<SizeSource>& sources, double unit) {
  std::string bytes(sources.size() * sizeof(Record), '\0');
  for (std::size_t s = 0; s < sources.size(); ++s) {
    const auto& [where, size, reach] = sources[s];
    Record record{static_cast<float>(where.count), static_cast<float>(size / unit), static_cast<float>(reach / unit)};
    for (int k = 0; k < 3 * where.count; ++k) record[3 + k] = static_cast<float>(where.corners[k / 3][k % 3] / unit);
    std::memcpy(&bytes[s * sizeof(Record)], record.data(), sizeof(Record));
  }
  return bytes;
}

std::vector<SizeSource> unpack(std::string_view bytes) {
  std::vector<SizeSource> sources(bytes.size() / sizeof(Record));
  for (std::size_t s = 0; s < sources.size(); ++s) {
    Record record{};
    std::memcpy(record.data(), &bytes[s * sizeof(Record)], sizeof(Record));
    sources[s] = {{static_cast<int>(record[0])}, record[1], record[2]};
    for (int k = 0; k < 12; ++k) sources[s].where.corners[k / 3][k % 3] = record[3 + k];
  }
  return sources;
}

SizeField::SizeField(std::vector<SizeSource> sources)
    : sources_(std::move(sources)), branches_{{0, count_of(sources_)}} {
  for (std::size_t b = 0; b < branches_.size(); ++b) {
    Branch branch = branches_[b];
    Bounds centres;
    for (Index s = branch.first; s < branch.last; ++s) {
      const SizeSource& source = sources_[s];
      for (int k = 0; k < source.where.count; ++k) branch.bounds.include(source.where.corners[k]);
      centres.include(source.where.centre());
      branch.least_size = std::min(branch.least_size, source.size);
      branch.least_offset = std::min(branch.least_offset, source.size - growth * source.reach);
    }
    if (branch.last - branch.first > leaf_size) {
      const int axis = centres.longest_axis();
      const Index middle = (branch.first + branch.last) / 2;
      std::nth_element(
          sources_.begin() + branch.first, sources_.begin() + middle, sources_.begin() + branch.last,
          [&](const SizeSource& p, const SizeSource& q) { return p.where.centre()[axis] < q.where.centre()[axis]; });
      branch.children = count_of(branches_);
      branches_.insert(branches_.end(), {{branch.first, middle}, {middle, branch.last}});
    }
    branches_[b] = branch;
  }
}

double SizeField::Branch::least_at(const Vec3& point) const {
  return std::max(least_size, least_offset + growth * bounds.distance_to(point));
}

double SizeField::at(const Vec3& point, double largest) const {
  return sources_.empty() ? largest : lowered(0, point, largest);
}

// A branch that could gain less than a per cent is passed over, since many sources are all but alike.
double SizeField::lowered(Index branch, const Vec3& point, double size) const {
  const Branch& own = branches_[branch];
  if (own.least_at(point) >= 0.99 * size) return size;
  if (own.children != none) {
    const bool is_first_nearer =
        branches_[own.children].bounds.distance_to(point) <= branches_[own.children + 1].bounds.distance_to(point);
    size = lowered(own.children + (is_first_nearer ? 0 : 1), point, size);
    return lowered(own.children + (is_first_nearer ? 1 : 0), point, size);
  }
  for (Index s = own.first; s < own.last; ++s) {
    const SizeSource& source = sources_[s];
    size = std::min(size,
                    source.size + growth * std::max(norm(source.where.closest_to(point) - point) - source.reach, 0.0));
  }
  return size;
}

}  // namespace sprue
