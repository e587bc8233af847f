#include "core/results/results.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

namespace sprue {

void Results::set(ResultKey key, ResultValue value) {
  const auto old = std::find_if(items_.begin(), items_.end(), [&](const Item& item) { return item.key == key; });
  if (old != items_.end())
    old->value = std::move(value);
  else
    items_.push_back({std::move(key), std::move(value)});
}

void Results::set_number(ResultKey key, std::optional<double> value) {
  set(std::move(key), value ? ResultValue(*value) : ResultValue());
}

const ResultValue& Results::at(const std::string& dotted) const {
  for (const Item& item : items_)
    if (fmt::format("{}", fmt::join(item.key, ".")) == dotted) return item.value;
  throw std::out_of_range("the results have no " + dotted);
}

double Results::number(const std::string& dotted) const {
  const ResultValue& value = at(dotted);
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return static_cast<double>(*integer);
  return std::get<double>(value);
}

}  // namespace sprue
