#include "apps/mesher/session.hpp"

#include <algorithm>
#include <array>
#include <regex>
#include <set>
#include <string_view>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/bounds.hpp"

namespace sprue::mesher {
namespace {

Bounds bounds_of(int dimension, int tag) {
  Bounds box;
  gmsh::model::getBoundingBox(dimension, tag, box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z);
  return box;
}

// The first error, which is the cause of the rest. Gmsh only warns when it leaves a hole, so that counts too.
std::optional<std::string> first_complaint() {
  constexpr std::array<std::string_view, 3> holes{"no elements", "No elements", "remain invalid"};
  std::vector<std::string> log;
  gmsh::logger::get(log);
  for (const std::string& line : log) {
    const auto mentions = [&](std::string_view words) { return line.find(words) != std::string::npos; };
    if (line.rfind("Error", 0) == 0 ||
        (line.rfind("Warning", 0) == 0 && std::any_of(holes.begin(), holes.end(), mentions)))
      return line.substr(line.find(' ') + 1);
  }
  return std::nullopt;
}

std::vector<std::size_t> nodes_on(int face) {
  std::vector<std::size_t> nodes;
  std::vector<double> unused;
  gmsh::model::mesh::getNodes(nodes, unused, unused, 2, face, true, false);
  return nodes;
}

bool has_cells(int face) {
  std::vector<int> types;
  gmsh::model::mesh::getElementTypes(types, 2, face);
  return !types.empty();
}

// Gmsh tells of them in its message, or by the entities or the nodes of its last error, or only by leaving them bare.
std::set<int> faces_at_fault(const std::string& complaint) {
  std::set<int> faces;
  const std::regex mention("[Ss]urface (\\d+)");
  for (std::sregex_iterator match(complaint.begin(), complaint.end(), mention); match != std::sregex_iterator();
       ++match)
    faces.insert(std::stoi((*match)[1]));
  gmsh::vectorpair entities;
  gmsh::model::mesh::getLastEntityError(entities);
  for (const auto& [dimension, tag] : entities)
    if (dimension == 2) faces.insert(tag);
  if (!faces.empty()) return faces;
  std::vector<std::size_t> culprits;
  gmsh::model::mesh::getLastNodeError(culprits);
  for (const auto& [dimension, tag] : entities_of(2)) {
    const std::vector<std::size_t> nodes = nodes_on(tag);
    if (!has_cells(tag) ||
        std::find_first_of(nodes.begin(), nodes.end(), culprits.begin(), culprits.end()) != nodes.end())
      faces.insert(tag);
  }
  return faces;
}

}  // namespace

// The user's own Gmsh settings are not read, so that a file gives the same mesh to everyone.
void start_gmsh(const std::vector<Parameter>& parameters) {
  std::vector<std::string> arguments{"gmsh"};
  for (const auto& [name, value] : parameters) arguments.insert(arguments.end(), {"-setnumber", name, value});
  std::vector<char*> argv(arguments.size());
  std::transform(arguments.begin(), arguments.end(), argv.begin(), [](std::string& text) { return text.data(); });
  gmsh::initialize(static_cast<int>(argv.size()), argv.data(), false);
  gmsh::option::setNumber("General.Terminal", 0);
  // Meshing stops at an error without throwing, which inside Gmsh's parallel loops would end the program.
  gmsh::option::setNumber("General.AbortOnError", 1);
  gmsh::logger::start();
}

double option(const char* name) {
  double value = 0;
  gmsh::option::getNumber(name, value);
  return value;
}

gmsh::vectorpair entities_of(int dimension) {
  gmsh::vectorpair entities;
  gmsh::model::getEntities(entities, dimension);
  return entities;
}

double model_size() { return norm(bounds_of(-1, -1).size()); }

// Gmsh reports some failures by throwing and others only in its log.
std::optional<std::string> complaint_from(const std::function<void()>& step) {
  gmsh::logger::stop();
  gmsh::logger::start();
  try {
    step();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (...) {
    if (!first_complaint()) throw;
  }
  return first_complaint();
}

void refuse_mesh(const Job& job, const std::string& complaint) {
  const std::set<int> faces = faces_at_fault(complaint);
  std::vector<std::string> names;
  for (const auto& [dimension, tag] : entities_of(2)) {
    if (faces.count(tag) == 0) continue;
    const Bounds box = bounds_of(2, tag);
    names.push_back(fmt::format("{}{} around {}", job.is_step ? "face_" : "surface ", tag,
                                words::position(job.unit / 2 * (box.low + box.high))));
  }
  if (names.empty())
    throw Refusal("Gmsh cannot mesh it: " + complaint, "Correct that. Opening the file in Gmsh shows where.");
  throw Refusal(fmt::format("Gmsh cannot mesh {}: {}", words::list(names), complaint),
                "If a wall is thin or sharply curved there, give it a smaller mesh.size. Otherwise mend it in the CAD "
                "model: look for slivers, and for outlines or faces that cross.");
}

}  // namespace sprue::mesher
