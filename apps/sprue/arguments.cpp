#include "apps/sprue/arguments.hpp"

#include <CLI/CLI.hpp>

#include "core/base/words.hpp"
#include "core/device/session.hpp"

namespace sprue::app {
namespace {

constexpr const char* examples = R"(Examples:
  sprue new flow die.step
  sprue run examples/panel/deck.yaml
  sprue run deck.yaml --set mesh.refine=1 --set "gates.inlet.pressure=4 bar"
  mpirun -n 4 build/openmp/bin/sprue run deck.yaml

Exit status: 0 finished, 2 bad input, 3 not converged, 4 the machine failed.)";

void add_deck_options(CLI::App& command, std::string& deck, std::vector<std::string>& overrides) {
  command.add_option("DECK", deck, "The YAML file that describes the case")->required();
  // Each value is taken as it stands: CLI11 would split a list in brackets.
  command
      .add_option_function<std::string>(
          "--set", [&overrides](const std::string& text) { overrides.push_back(text); },
          "Replace or add one value of the deck; may be repeated")
      ->type_name("KEY.PATH=VALUE")
      ->trigger_on_parse();
}

void refuse_unknown_command(const std::string& word) {
  const std::vector<std::string> commands{"run", "check", "info", "new"};
  if (word.empty() || word.front() == '-' || std::find(commands.begin(), commands.end(), word) != commands.end())
    return;
  const std::optional<std::string> meant = words::nearest(word, commands);
  throw InputError({"sprue"}, "'" + word + "' is not a command",
                   meant ? "Did you mean '" + *meant + "'?"
                         : "The commands are run, check, info and new, as in: sprue run deck.yaml");
}

}  // namespace

Arguments parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  std::string deck;
  std::string output;
  CLI::App app("Sprue simulates the processing of polymers and composites.", "sprue");
  app.footer(examples);
  app.set_version_flag("--version", "Sprue " SPRUE_VERSION " on " + backend_name());
  app.require_subcommand(1);
  CLI::App* run = app.add_subcommand("run", "Solve a deck and write its results");
  add_deck_options(*run, deck, arguments.request.overrides);
  run->add_option("--output", output, "The folder for the results; by default the deck's name plus .out")
      ->type_name("DIR");
  CLI::App* check = app.add_subcommand("check", "Read a deck and its mesh, and print the case in words");
  add_deck_options(*check, deck, arguments.request.overrides);
  CLI::App* info =
      app.add_subcommand("info", "Describe a mesh or a CAD file: groups, size, pieces and the worst cells");
  info->add_option("MESH", arguments.mesh, "A .msh, .bdf, .nas, .inp, .geo or .step file")->required();
  CLI::App* fresh = app.add_subcommand("new", "Write a first deck for a part");
  fresh->add_option("PHYSICS", arguments.new_deck.physics, "infusion, flow or heat")->required();
  fresh->add_option("PART", arguments.mesh, "A .step, .geo, .msh, .bdf, .nas or .inp file")->required();
  fresh->add_option("--output", output, "The deck's file; by default the part's name with .yaml")->type_name("FILE");

  if (argc > 1) refuse_unknown_command(argv[1]);
  try {
    app.parse(argc, argv);
    using Command = Arguments::Command;
    arguments.command = *run ? Command::run : *check ? Command::check : *info ? Command::info : Command::new_deck;
  } catch (const CLI::CallForVersion& version) {
    arguments.text = version.what();
  } catch (const CLI::Success&) {
    arguments.text = app.help();
  } catch (const CLI::ParseError& error) {
    throw InputError({"sprue"}, error.what(), "See sprue --help for the commands and their options.");
  }
  arguments.request.deck = deck;
  arguments.new_deck.part = arguments.mesh;
  if (!output.empty()) arguments.request.output = arguments.new_deck.output = output;
  return arguments;
}

}  // namespace sprue::app
