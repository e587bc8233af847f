// sprue-mesher GEOMETRY OUTPUT.msh [--step] [--draft] [--fill] [--unit METRES] [--size LENGTH] [--turn CELLS]
//                                  [--sources FILE] [--merge LENGTH] [--coarser FACTOR] [--commands]
//                                  [--set NAME VALUE]...
//
// Meshes a .geo or STEP file with Gmsh. Sprue starts it, and reads the last two lines of a failure as cause and fix.
// Lengths are in the unit of the mesh, which for a STEP file is the millimetre.

#include <algorithm>
#include <csignal>
#include <iostream>
#include <new>
#include <stdexcept>

#include <sys/prctl.h>

#include "apps/mesher/meshing.hpp"

namespace {

constexpr int bad_input = 2;
constexpr int machine_failed = 4;

sprue::mesher::Job read_job(const std::vector<std::string>& arguments) {
  const auto misuse = [] {
    return sprue::mesher::Refusal("sprue-mesher is Sprue's own helper",
                                  "Give the file to 'sprue info', or name it in a deck.");
  };
  std::size_t at = 0;
  const auto next = [&]() -> const std::string& {
    if (at == arguments.size()) throw misuse();
    return arguments[at++];
  };
  sprue::mesher::Job job;
  job.geometry = next();
  job.output = next();
  while (at < arguments.size()) {
    const std::string& option = next();
    if (option == "--step")
      job.is_step = true;
    else if (option == "--draft")
      job.is_draft = true;
    else if (option == "--fill")
      job.fills_closed_skin = true;
    else if (option == "--commands")
      job.allows_commands = true;
    else if (option == "--unit")
      job.unit = std::stod(next());
    else if (option == "--turn")
      job.cells_a_turn = std::stod(next());
    else if (option == "--sources")
      job.sources = next();
    else if (option == "--size")
      job.size = std::stod(next());
    else if (option == "--coarser")
      job.coarseness = std::stod(next());
    else if (option == "--merge")
      job.merge = std::stod(next());
    else if (option == "--set")
      job.parameters.push_back({next(), next()});  // braces evaluate from left to right
    else
      throw misuse();
  }
  return job;
}

int fail(int status, std::string cause, const std::string& fix) {
  std::replace(cause.begin(), cause.end(), '\n', ' ');
  std::cerr << '\n' << cause << '\n' << fix << '\n';
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // a run that is stopped leaves no mesher behind
  try {
    sprue::mesher::mesh(read_job({argv + 1, argv + argc}));
    return 0;
  } catch (const sprue::mesher::Refusal& refusal) {
    return fail(bad_input, refusal.what(), refusal.fix());
  } catch (const sprue::mesher::WriteFailure& failure) {
    return fail(machine_failed, failure.what(), "Free some space there, or set TMPDIR to another folder.");
  } catch (const std::bad_alloc&) {
    return fail(machine_failed, "Gmsh ran out of memory", "Mesh more coarsely, and refine with mesh.refine.");
  } catch (...) {
    // Gmsh and its CAD kernel throw strings, numbers and classes of their own.
    return fail(bad_input, "Gmsh gave up on it", "Open it in Gmsh to find the cause.");
  }
}
