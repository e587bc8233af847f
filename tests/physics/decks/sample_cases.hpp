#pragma once

// Decks of flow and heat on one small mesh, to be read and checked without a solve.

#include <sstream>
#include <string>
#include <vector>

#include "physics/flow/case.hpp"
#include "physics/heat/case.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {

/// Assignments as `--set` takes them.
using Changes = std::vector<std::string>;
using Phrases = std::vector<std::string>;

/// A log whose lines can be read back.
struct Transcript {
  std::ostringstream text;
  Log log{text, false};
};

/// Four squares of 1 m along x, and two along y. Beside a box's groups it has the cells `left` and `right` of x = 2,
/// the edges `seam` between them, and the cells `lower` and `upper` of y = 1.
HostMesh slab();

/// die.yaml: a Newtonian melt enters at xmin (line 5) and leaves at xmax (line 6), and the rest is wall.
flow::Case flow_case(const Changes& changes = {}, Transcript&& transcript = {});
flow::Case flow_case(const Changes& changes, Transcript& transcript);
/// `changes`, after those that give that melt the energy equation.
Changes with_energy(const Changes& changes = {});

/// cooling.yaml: the region `default` (line 2) stands still, and xmin (line 4) is held at 400 K.
heat::Case heat_case(const Changes& changes = {}, Transcript&& transcript = {});
heat::Case heat_case(const Changes& changes, Transcript& transcript);
/// A region that moves at this velocity.
std::string moving(const std::string& velocity, int density = 1000);

/// Read the changed deck and check it against the mesh. They return what was logged.
std::string check_flow(const Changes& changes, const HostMesh& mesh = slab());
std::string check_heat(const Changes& changes, const HostMesh& mesh = slab());

/// Hold if that is refused, with all of `phrases`.
testing::AssertionResult flow_refuses(const Changes& changes, const Phrases& phrases, const HostMesh& mesh = slab());
testing::AssertionResult heat_refuses(const Changes& changes, const Phrases& phrases, const HostMesh& mesh = slab());

/// Holds if each of `phrases` is in one of the lines.
testing::AssertionResult says(const std::vector<std::string>& lines, const Phrases& phrases);

}  // namespace sprue::test
