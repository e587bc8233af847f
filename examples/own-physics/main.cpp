#include "apps/sprue/command_line.hpp"
#include "cure.hpp"
#include "physics/registry.hpp"

int main(int argc, char** argv) {
  std::vector<sprue::Physics> offered = sprue::all_physics();
  offered.push_back(cure::physics());
  return sprue::run_command_line(argc, argv, offered);
}
