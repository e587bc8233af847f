#include "apps/mesher/meshing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include <fmt/format.h>
#include <gmsh.h>

namespace sprue::mesher {
namespace {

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

// Gmsh reports some failures by throwing and others only in its log.
template <class Step>
std::optional<std::string> complaint_from(const Step& step) {
  try {
    step();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (...) {
    if (!first_complaint()) throw;
  }
  return first_complaint();
}

template <class Step>
void attempt(const char* action, const Step& step) {
  if (const std::optional<std::string> complaint = complaint_from(step))
    throw Refusal(fmt::format("Gmsh cannot {} it: {}", action, *complaint),
                  "Correct that. Opening the file in Gmsh shows where.");
}

gmsh::vectorpair entities_of(int dimension) {
  gmsh::vectorpair entities;
  gmsh::model::getEntities(entities, dimension);
  return entities;
}

// Cuts bodies where they touch, so that they share the faces and edges there, and hence the nodes.
void join_bodies(double tolerance) {
  const gmsh::vectorpair bodies = entities_of(gmsh::model::getDimension());
  if (bodies.size() < 2) return;
  gmsh::option::setNumber("Geometry.ToleranceBoolean", tolerance);
  gmsh::vectorpair fragments;
  std::vector<gmsh::vectorpair> origins;
  gmsh::model::occ::fragment({bodies.front()}, {bodies.begin() + 1, bodies.end()}, fragments, origins);
  gmsh::model::occ::synchronize();
}

// A STEP file has no groups, so each body and each thing that bounds one becomes a group.
void name_entities() {
  constexpr std::array<const char*, 4> kinds{"vertex", "edge", "face", "solid"};
  const int highest = gmsh::model::getDimension();
  for (int dimension = highest; dimension >= std::max(1, highest - 1); --dimension)
    for (const auto& entity : entities_of(dimension)) {
      const int group = gmsh::model::addPhysicalGroup(dimension, {entity.second});
      gmsh::model::setPhysicalName(dimension, group, fmt::format("{}_{}", kinds[dimension], entity.second));
    }
}

void open_step(const Job& job) {
  gmsh::option::setString("Geometry.OCCTargetUnit", "MM");
  gmsh::vectorpair bodies;
  gmsh::model::occ::importShapes(job.geometry, bodies, false, "step");
  gmsh::model::occ::synchronize();
  if (job.merge) join_bodies(*job.merge);
  name_entities();
}

// A size in the wrong unit would keep Gmsh busy until the memory is gone.
void refuse_hopeless_size(int dimension) {
  double size = 0;
  gmsh::option::getNumber("Mesh.MeshSizeMax", size);
  std::array<double, 6> box{};
  gmsh::model::getBoundingBox(-1, -1, box[0], box[1], box[2], box[3], box[4], box[5]);
  const double across = std::hypot(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
  const double most_across = dimension == 3 ? 2e4 : 1e5;
  if (size > 0 && across / size <= most_across) return;
  throw Refusal(
      fmt::format("a cell size of {:.4g} in a part {:.4g} across is beyond the limit of {:.0f} cells from end to end",
                  size, across, most_across),
      "Give a larger size. mesh.parameters are in the file's own unit, and a bare mesh.size is in metres.");
}

void write(const std::string& output) {
  gmsh::option::setNumber("Mesh.MshFileVersion", 4.1);
  gmsh::option::setNumber("Mesh.Binary", 1);
  if (const std::optional<std::string> complaint = complaint_from([&] { gmsh::write(output); }))
    throw WriteFailure(fmt::format("Gmsh cannot write '{}': {}", output, *complaint));
}

}  // namespace

void mesh(const Job& job) {
  start_gmsh(job.parameters);
  attempt("read", [&] { job.is_step ? open_step(job) : gmsh::open(job.geometry); });
  const int dimension = gmsh::model::getDimension();
  if (dimension < 2)
    throw Refusal("it has no surface or volume, so there are no cells", "Add the part's surfaces or volumes.");
  if (job.size) {
    double least = 0;
    gmsh::option::getNumber("Mesh.MeshSizeMin", least);
    gmsh::option::setNumber("Mesh.MeshSizeMin", std::min(least, *job.size));
    gmsh::option::setNumber("Mesh.MeshSizeMax", *job.size);
  }
  refuse_hopeless_size(dimension);
  attempt("mesh", [&] { gmsh::model::mesh::generate(dimension); });
  write(job.output);
}

}  // namespace sprue::mesher
