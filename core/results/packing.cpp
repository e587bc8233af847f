#include "core/results/packing.hpp"

#include <cmath>

#include "core/base/error.hpp"

namespace sprue {

void Packing::pass(double& value) {
  auto* bytes = reinterpret_cast<char*>(&value);
  if (!unpacks_) return static_cast<void>(bytes_.append(bytes, sizeof value));
  require(bytes_.size() - at_ >= sizeof value);
  at_ += bytes_.copy(bytes, sizeof value, at_);
}

void Packing::pass(std::string& text) {
  text.resize(pass_length(text.size()));
  if (unpacks_)
    at_ += bytes_.copy(text.data(), text.size(), at_);
  else
    bytes_ += text;
}

void Packing::pass(Vec3& vector) {
  for (int axis = 0; axis < 3; ++axis) pass(vector[axis]);
}

std::int64_t Packing::pass_whole(std::int64_t value) {
  auto number = static_cast<double>(value);
  pass(number);
  require(std::abs(number) <= 0x1p53);
  return static_cast<std::int64_t>(number);
}

std::size_t Packing::pass_length(std::size_t length) {
  length = static_cast<std::size_t>(pass_whole(static_cast<std::int64_t>(length)));
  require(!unpacks_ || length <= bytes_.size() - at_);
  return length;
}

void Packing::require(bool holds) const {
  if (!holds)
    throw InputError({"", 0, "--restart"}, "the checkpoint's '" + name_ + "' does not fit this run",
                     "Run without --restart, to start afresh.");
}

}  // namespace sprue
