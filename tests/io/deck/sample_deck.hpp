#pragma once

#include <string>
#include <vector>

#include "core/input/entry.hpp"
#include "io/deck/deck.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {

/// Keys of every kind, after those of an infusion deck. Only `preforms` is required.
const Key& sample_keys();

/// One line that satisfies `sample_keys`.
inline constexpr const char* sample_preforms = "preforms: {skin: {permeability: 1e-10, porosity: 0.5}}\n";

/// The tree of `yaml`, as the file hull.yaml, with each of `overrides` applied.
Section parse(const std::string& yaml, const std::vector<std::string>& overrides = {});

/// A tree on one line, as in {a: 1, b: [x, y], c: ~}.
std::string outline(const Section& section);

/// Holds if parsing `yaml`, or checking it against `sample_keys`, is refused with all of `phrases`.
testing::AssertionResult refuses(const std::string& yaml, const std::vector<std::string>& phrases);

}  // namespace sprue::test
