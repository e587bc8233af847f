#include "physics/common/deck_rules.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue {

void allow_only(const Entry& table, const std::string& selector, const std::vector<std::string>& fitting,
                const std::string& subject) {
  for (const std::string& name : table.given_keys()) {
    if (name == selector || std::find(fitting.begin(), fitting.end(), name) != fitting.end()) continue;
    throw InputError(table[name].place(), fmt::format("{} takes no '{}'", subject, name),
                     fmt::format("Take it out, or change the {}. The keys that fit are: {}.", selector,
                                 fitting.empty() ? "none" : words::list(fitting)));
  }
}

void require_all(const Entry& table, const std::vector<std::string>& needed, const std::string& subject) {
  for (const std::string& name : needed)
    if (!table[name].given())
      throw InputError(table[name].place(), fmt::format("this key is missing, and {} needs it", subject),
                       fmt::format("Give {}.", words::list(needed)));
}

std::string at_most_one_of(const Entry& table, const std::vector<std::string>& rivals) {
  std::string found;
  for (const std::string& name : rivals) {
    if (!table[name].given()) continue;
    if (!found.empty())
      throw InputError(table.place(), fmt::format("it has both '{}' and '{}'", found, name),
                       fmt::format("Give only one of {}.", words::list(rivals)));
    found = name;
  }
  return found;
}

}  // namespace sprue
