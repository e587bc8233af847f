#include "apps/sprue/arguments.hpp"

#include <CLI/CLI.hpp>

#include "apps/sprue/version.hpp"
#include "core/base/words.hpp"

namespace sprue::app {
namespace {

using Command = Arguments::Command;

constexpr const char* examples = R"(Examples:
  sprue new flow die.step
  sprue run examples/panel/deck.yaml
  sprue run deck.yaml --set mesh.refine=1 --set "gates.inlet.pressure=4 bar"
  sprue run deck.yaml --restart
  mpirun -n 4 sprue run deck.yaml
  sprue predict deck.yaml --ranks 4
  sprue schema > deck.schema.json

Exit status: 0 finished, 2 bad input, 3 not converged, 4 the machine failed,
5 stopped by a signal, to go on with --restart.)";

void add_overrides(CLI::App& command, const char* meaning, std::vector<std::string>& overrides) {
  // Each value is taken as it stands: CLI11 would split a list in brackets.
  command
      .add_option_function<std::string>(
          "--set", [&overrides](const std::string& text) { overrides.push_back(text); }, meaning)
      ->type_name("KEY.PATH=VALUE")
      ->trigger_on_parse();
}

// An empty word counts as none.
void add_path(CLI::App& command, const char* name, const char* kind, const char* meaning,
              std::optional<std::filesystem::path>& path) {
  const auto take = [&path](const std::string& text) {
    if (!text.empty()) path = text;
  };
  command.add_option_function<std::string>(name, take, meaning)->type_name(kind);
}

void add_count(CLI::App& command, const char* name, const char* meaning, std::optional<int>& count) {
  command
      .add_option_function<int>(
          name, [&count](int given) { count = given; }, meaning)
      ->type_name("N")
      ->check(CLI::Range(1, 10000000));
}

void add_deck(CLI::App& command, driver::Request& request) {
  command.add_option("DECK", request.deck, "The YAML file that describes the case")->required();
  add_overrides(command, "Replace or add one value of the deck; may be repeated", request.overrides);
}

void add_commands(CLI::App& app, Arguments& arguments) {
  const auto add = [&](const char* name, Command command, const char* meaning) -> CLI::App& {
    return *app.add_subcommand(name, meaning)->callback([&arguments, command] { arguments.command = command; });
  };
  CLI::App& run = add("run", Command::run, "Solve a deck and write its results");
  add_deck(run, arguments.request);
  add_path(run, "--output", "DIR", "The folder for the results; by default the deck's name plus .out",
           arguments.request.output);
  run.add_flag("--restart", arguments.request.restarts, "Go on from the checkpoint in that folder, if it has one");

  add_deck(add("check", Command::check, "Read a deck and its mesh, and print the case in words"), arguments.request);

  add("info", Command::info, "Describe a mesh or a CAD file: groups, size, pieces and the worst cells")
      .add_option("MESH", arguments.mesh, "A .msh, .bdf, .nas, .inp, .geo or .step file")
      ->required();

  CLI::App& fresh = add("new", Command::new_deck, "Write a first deck for a part");
  fresh.add_option("PHYSICS", arguments.new_deck.physics, "infusion, flow or heat")->required();
  fresh.add_option("PART", arguments.new_deck.part, "A .step, .geo, .msh, .bdf, .nas or .inp file")->required();
  add_path(fresh, "--output", "FILE", "The deck's file; by default the part's name with .yaml",
           arguments.new_deck.output);

  CLI::App& predict = add("predict", Command::predict, "Tell the time and the memory that a deck will take, as JSON");
  add_deck(predict, arguments.predict.run);
  add_count(predict, "--ranks", "MPI ranks; by default 1", arguments.predict.ranks);
  add_count(predict, "--threads", "Threads in each; by default their share of the cores", arguments.predict.threads);
  add_path(predict, "--machine", "FILE", "The bench.json of the machine that is meant; by default this one",
           arguments.predict.machine);

  CLI::App& solve = add("solve", Command::solve, "Solve a linear system from a Matrix Market file");
  solve.add_option("MATRIX", arguments.solve.matrix, "A .mtx, .mtx.gz or .tar.gz file")->required();
  add_path(solve, "--rhs", "FILE", "A column for each right-hand side; by default the matrix times ones",
           arguments.solve.loads);
  add_path(solve, "--output", "DIR", "The folder for the results; by default the matrix's name plus .out",
           arguments.solve.output);
  add_overrides(solve, "Set one key of solver.linear; may be repeated", arguments.solve.overrides);

  add("schema", Command::schema, "Print the JSON Schema of a deck, for an editor");

  for (const char* name : {"run", "check", "info", "new", "predict"})
    app.get_subcommand(name)->add_flag("--allow-commands", arguments.allows_commands,
                                       "Let a .geo file start other programs");

  add("bench", Command::bench, "Measure this machine, and Sprue's kernels beside their peers").allow_extras();
}

void refuse_unknown_command(const CLI::App& app, const std::string& word) {
  std::vector<std::string> commands;
  for (const CLI::App* command : app.get_subcommands({})) commands.push_back(command->get_name());
  if (word.empty() || word.front() == '-' || std::find(commands.begin(), commands.end(), word) != commands.end())
    return;
  const std::optional<std::string> meant = words::nearest(word, commands);
  throw InputError({"sprue"}, "'" + word + "' is not a command",
                   meant ? "Did you mean '" + *meant + "'?"
                         : "The commands are " + words::list(commands) + ", as in: sprue run deck.yaml");
}

}  // namespace

Arguments parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App app("Sprue simulates the processing of polymers and composites.", "sprue");
  app.footer(examples);
  app.set_version_flag("--version", version_text());
  app.require_subcommand(1);
  add_commands(app, arguments);
  if (argc > 1) refuse_unknown_command(app, argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    arguments.text = version.what();
  } catch (const CLI::Success&) {
    arguments.text = app.help();
  } catch (const CLI::ParseError& error) {
    throw InputError({"sprue"}, error.what(), "See sprue --help for the commands and their options.");
  }
  return arguments;
}

}  // namespace sprue::app
