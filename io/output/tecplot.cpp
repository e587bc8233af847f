#include "io/output/tecplot.hpp"

#include <array>
#include <cmath>
#include <iterator>
#include <string>

#include <fmt/format.h>

#include "core/base/files.hpp"
#include "io/output/piece.hpp"

namespace sprue::io {
namespace {

constexpr double no_value = 1e30;
constexpr int values_a_line = 8;

// A zone has one type of element. In a mixed one, every cell is a brick or a quadrilateral with corners repeated.
constexpr PerShape<std::array<int, most_corners>> as_largest{{{{},
                                                               {},
                                                               {0, 1, 2, 2},
                                                               {0, 1, 2, 3},
                                                               {0, 1, 2, 2, 3, 3, 3, 3},
                                                               {0, 1, 2, 3, 4, 4, 4, 4},
                                                               {0, 1, 2, 2, 3, 4, 5, 5},
                                                               {0, 1, 2, 3, 4, 5, 6, 7}}}};

std::string header_of(const std::vector<NodeField>& fields, const std::vector<CellField>& cell_fields) {
  std::string text = "TITLE = \"Sprue\"\nVARIABLES = \"X\", \"Y\", \"Z\"";
  for (const NodeField& field : fields) text += fmt::format(", \"{}\"", field.name);
  for (const CellField& field : cell_fields)
    for (int k = 0; k < field.components; ++k)
      text += field.components == 1   ? fmt::format(", \"{}\"", field.name)
              : field.components == 3 ? fmt::format(", \"{}_{}\"", field.name, "xyz"[k])
                                      : fmt::format(", \"{}_{}\"", field.name, k);
  return text + "\n";
}

class Zone {
 public:
  explicit Zone(const Part& part)
      : part_(part),
        piece_(part),
        is_simplicial_(part.owned_cells[part.dimension == 2 ? Shape::triangle : Shape::tetrahedron] ==
                       piece_.cell_count) {}

  std::string text(const std::vector<NodeField>& fields, const std::vector<CellField>& cell_fields,
                   std::optional<double> time, int rank) && {
    if (piece_.cell_count == 0) return {};
    add_heading(3 + count_of(fields), cell_fields, time, rank);
    for (int axis = 0; axis < 3; ++axis) add_at_points([&](Index node) { return part_.mesh.points[node][axis]; });
    for (const NodeField& field : fields) add_at_points([&](Index node) { return field.values[node]; });
    for (const CellField& field : cell_fields)
      for (int k = 0; k < field.components; ++k)
        for (Index cell = 0; cell < piece_.cell_count; ++cell)
          add_value(field.values[static_cast<Offset>(cell) * field.components + k], cell, piece_.cell_count);
    add_cells();
    return std::move(text_);
  }

 private:
  void add_heading(int nodal, const std::vector<CellField>& cell_fields, std::optional<double> time, int rank) {
    const char* type = part_.dimension == 2 ? (is_simplicial_ ? "FETRIANGLE" : "FEQUADRILATERAL")
                                            : (is_simplicial_ ? "FETETRAHEDRON" : "FEBRICK");
    text_ = fmt::format("ZONE T=\"rank {}\", N={}, E={}, DATAPACKING=BLOCK, ZONETYPE={}", rank, piece_.point_count,
                        piece_.cell_count, type);
    int last = nodal;
    for (const CellField& field : cell_fields) last += field.components;
    if (last > nodal) text_ += fmt::format(", VARLOCATION=([{}-{}]=CELLCENTERED)", nodal + 1, last);
    if (time) text_ += fmt::format(", SOLUTIONTIME={}", *time);
    text_ += '\n';
  }

  void add_value(double value, Index place, Index count) {
    const bool ends_line = (place + 1) % values_a_line == 0 || place + 1 == count;
    fmt::format_to(std::back_inserter(text_), "{:.9g}{}", std::isfinite(value) ? value : no_value,
                   ends_line ? '\n' : ' ');
  }

  template <class Value>
  void add_at_points(const Value& value) {
    for (Index node = 0; node < count_of(piece_.point_of_node); ++node)
      if (const Index point = piece_.point_of_node[node]; point != none)
        add_value(value(node), point, piece_.point_count);
  }

  void add_cells() {
    const int count = is_simplicial_ ? part_.dimension + 1 : 1 << part_.dimension;
    for_each_owned_cell(part_, [&](Shape shape, const Index* corners) {
      for (int k = 0; k < count; ++k)
        fmt::format_to(std::back_inserter(text_), "{}{}",
                       piece_.point_of_node[corners[is_simplicial_ ? k : as_largest[shape][k]]] + 1,
                       k + 1 == count ? '\n' : ' ');
    });
  }

  const Part& part_;
  Piece piece_;
  bool is_simplicial_;
  std::string text_;
};

}  // namespace

// The zones pass through the first rank one at a time, so it never holds more than two.
void write_tecplot(const std::filesystem::path& path, const Part& part, const std::vector<NodeField>& fields,
                   const std::vector<CellField>& cell_fields, std::optional<double> time, const Communicator& comm) {
  std::string zone;
  comm.agree_on([&] { zone = Zone(part).text(fields, cell_fields, time, comm.rank()); });
  std::optional<WholeFile> file;
  comm.on_root([&] { file.emplace(path).write(header_of(fields, cell_fields)); });
  for (int rank = 0; rank < comm.size(); ++rank) {
    if (rank > 0 && comm.rank() == rank) comm.send_bytes(zone, 0);
    if (rank > 0 && comm.is_root()) zone = comm.receive_bytes(rank);
    comm.on_root([&] { file.value().write(zone); });
  }
  comm.on_root([&] { file.value().commit(); });
}

}  // namespace sprue::io
