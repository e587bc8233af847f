#include "tests/fuzz/parsers.hpp"

#include <fstream>

#include "core/base/digest.hpp"
#include "core/input/values.hpp"
#include "io/deck/deck.hpp"
#include "io/folder/checkpoint_reader.hpp"
#include "io/matrix/archive.hpp"
#include "io/matrix/market.hpp"
#include "io/mesh/geo_script.hpp"
#include "io/mesh/load.hpp"
#include "physics/flow/rheometer_file.hpp"
#include "physics/kinetics/states_table.hpp"
#include "physics/laminate/direction_file.hpp"

namespace sprue::test {
namespace {

using Folder = const std::filesystem::path&;

std::filesystem::path written(Folder folder, const char* name, const std::string& bytes) {
  std::ofstream(folder / name, std::ios::binary) << bytes;
  return folder / name;
}

// What follows a first line that begins with "--set " is the deck.
void deck(const std::string& bytes, Folder /*folder*/) {
  const std::size_t end_of_option = bytes.rfind("--set ", 0) == 0 ? bytes.find('\n') + 1 : 0;
  Section section = io::parse_deck(bytes.substr(end_of_option), "deck.yaml");
  if (end_of_option > 0) io::apply_override(section, bytes.substr(6, end_of_option - 7));
  io::deck_text(section);
  static const Key key = key::table("deck", "", {io::mesh_key()});
  io::read_placed_groups(Entry::checked(section, key)["mesh"]["groups"]);
}

void value(const std::string& bytes, Folder /*folder*/) {
  if (!carries_unit(bytes, {})) return static_cast<void>(parse_varying_quantity(bytes, dim::number, {})({1, 2, 3}));
  parse_varying_quantity(bytes, bytes.size() % 2 == 0 ? dim::viscosity : dim::pressure, {})({1, 2, 3});
}

void load_mesh(const char* name, const std::string& bytes, Folder folder) {
  written(folder, name, bytes);
  static const Key key = io::mesh_key();
  const Section section = io::parse_deck(std::string("file: ") + name, "deck.yaml");
  Log log;
  io::load_mesh(Entry::checked(section, key), folder, {}, log);
}

void msh(const std::string& bytes, Folder folder) { load_mesh("a.msh", bytes, folder); }
void nastran(const std::string& bytes, Folder folder) { load_mesh("a.bdf", bytes, folder); }
void abaqus(const std::string& bytes, Folder folder) { load_mesh("a.inp", bytes, folder); }
void geo(const std::string& bytes, Folder folder) { io::scan_geo(written(folder, "a.geo", bytes), {}); }

void matrix(const std::string& bytes, Folder folder) {
  io::parse_matrix_market(io::read_unpacked(written(folder, "a.mtx", bytes)), "a.mtx");
}

void mechanism(const std::string& bytes, Folder /*folder*/) {
  Log log;
  chemistry::read_mechanism(io::parse_deck(bytes, "a.yaml"), log);
}

void rheometer(const std::string& bytes, Folder /*folder*/) {
  Log log;
  flow::parse_rheometer_table(bytes, "a.csv", log);
}

void directions(const std::string& bytes, Folder /*folder*/) { laminate::parse_directions(bytes, "a.csv"); }

void states(const std::string& bytes, Folder folder) {
  kinetics::Case setup;
  for (const char* name : {"H2", "O2", "P"}) setup.mechanism.species.emplace_back().name = name;
  setup.states_file = written(folder, "a.csv", bytes);
  std::vector<double> state(setup.state_width());
  for (kinetics::StatesTable table(setup); table.next();) table.read(state.data());
}

// The checksum is added, or nothing beyond it would be reached.
void checkpoint(const std::string& bytes, Folder folder) {
  io::CheckpointReader reader(written(folder, "a.sprue", bytes + Digest().add(bytes).text()),
                              Communicator(MPI_COMM_SELF));
  std::vector<std::optional<std::string>> texts;
  reader.keep("texts", texts);
  std::vector<double> values(4);
  reader.keep_rows("rows", {"pair", 2, {{1, 0}, {2, 0}}}, 2, values);
  reader.stand_on("");
  reader.hint_list("list", values);
}

}  // namespace

const std::map<std::string, Parser>& parsers() {
  static const std::map<std::string, Parser> all{
      {"abaqus", abaqus},   {"checkpoint", checkpoint}, {"deck", deck},           {"directions", directions},
      {"geo", geo},         {"matrix", matrix},         {"mechanism", mechanism}, {"msh", msh},
      {"nastran", nastran}, {"rheometer", rheometer},   {"states", states},       {"value", value}};
  return all;
}

bool is_read(Parser parser, const std::string& bytes, const std::filesystem::path& folder) {
  try {
    parser(bytes, folder);
  } catch (const Error& error) {
    if (error.status() != Status::bad_input) throw;
    return false;
  }
  return true;
}

}  // namespace sprue::test
