#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/base/vec3.hpp"

namespace sprue {

/// Values turned into bytes, or back. It takes numbers, enumerations, strings and Vec3; optionals, arrays and vectors
/// of what it takes; and any class whose `members()` ties such. Every number is a double, so a later release may widen
/// it.
class Packing {
 public:
  /// `name` is for the message, should the bytes not fit the values.
  Packing(std::string name, bool unpacks) : name_(std::move(name)), unpacks_(unpacks) {}

  std::string& bytes() { return bytes_; }

  void pass(double& value);
  void pass(std::string& text);
  void pass(Vec3& vector);

  template <class T>
  void pass(T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
      value = static_cast<T>(pass_whole(static_cast<std::int64_t>(value)));
    else
      std::apply([this](auto&... members) { (pass(members), ...); }, value.members());
  }

  template <class T>
  void pass(std::optional<T>& value) {
    if (pass_whole(value ? 1 : 0) == 0) return value.reset();
    pass(value ? *value : value.emplace());
  }

  template <class T, std::size_t size>
  void pass(std::array<T, size>& items) {
    for (T& item : items) pass(item);
  }

  template <class T>
  void pass(std::vector<T>& items) {
    items.resize(pass_length(items.size()));
    for (auto&& place : items) {
      T item = std::move(place);  // a vector of bools has no references to give
      pass(item);
      place = std::move(item);
    }
  }

 private:
  std::int64_t pass_whole(std::int64_t value);
  std::size_t pass_length(std::size_t length);
  void require(bool holds) const;

  std::string name_;
  bool unpacks_;
  std::string bytes_;
  std::size_t at_ = 0;
};

}  // namespace sprue
