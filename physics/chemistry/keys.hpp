#pragma once

// The keys of every deck with chemistry.

#include <algorithm>

#include "core/input/entry.hpp"
#include "physics/chemistry/precision.hpp"

namespace sprue::chemistry {

inline Key mechanism_key() {
  return key::file("mechanism", "The species and their reactions: a file in Cantera's YAML format.").required();
}

inline Key precision_key() {
  return key::choice("precision", {precision_names.begin(), precision_names.end()},
                     "That of the rates. With mixed, their sums and the state stay in double.")
      .defaults_to("double");
}

inline Precision read_precision(const Entry& entry) {
  return static_cast<Precision>(std::find(precision_names.begin(), precision_names.end(), entry.text()) -
                                precision_names.begin());
}

}  // namespace sprue::chemistry
