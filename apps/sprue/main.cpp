#include "apps/sprue/command_line.hpp"
#include "physics/registry.hpp"

int main(int argc, char** argv) { return sprue::run_command_line(argc, argv, sprue::all_physics()); }
