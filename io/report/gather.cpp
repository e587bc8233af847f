#include "io/report/gather.hpp"

#include <cmath>
#include <unordered_map>
#include <utility>

#include "io/report/coarsen.hpp"

namespace sprue::report {
namespace {

void fill_tables(Picture& picture, const std::vector<NodeField>& fields,
                 const std::vector<const CellField*>& cell_fields) {
  for (Point& point : picture.points) {
    const Index node = std::exchange(point.row, picture.at_points.rows());
    for (const NodeField& field : fields) picture.at_points.values.push_back(static_cast<float>(field.values[node]));
  }
  for (Elements* elements : {&picture.faces, &picture.bodies})
    for (Index& row : elements->rows) {
      const Index cell = std::exchange(row, picture.in_cells.rows());
      for (const CellField* field : cell_fields)
        picture.in_cells.values.push_back(static_cast<float>(value_in_cell(*field, cell)));
    }
}

void send(const Picture& picture, const Communicator& comm) {
  comm.send(picture.points, 0);
  for (const Elements* elements : {&picture.lines, &picture.faces, &picture.bodies}) {
    comm.send(elements->corners, 0);
    comm.send(elements->sizes, 0);
    comm.send(elements->rows, 0);
  }
  for (const Table* table : {&picture.at_points, &picture.in_cells}) comm.send(table->values, 0);
}

template <class T>
void receive_onto(std::vector<T>& all, T shift, int from, const Communicator& comm) {
  for (const T value : comm.receive<T>(from)) all.push_back(value + shift);
}

void receive_onto(Picture& picture, int from, const Communicator& comm) {
  const Index points_before = count_of(picture.points);
  for (Point point : comm.receive<Point>(from)) {
    point.row += picture.at_points.rows();
    picture.points.push_back(point);
  }
  for (Elements* elements : {&picture.lines, &picture.faces, &picture.bodies}) {
    receive_onto(elements->corners, points_before, from, comm);
    receive_onto(elements->sizes, std::uint8_t{0}, from, comm);
    receive_onto(elements->rows, picture.in_cells.rows(), from, comm);
  }
  for (Table* table : {&picture.at_points, &picture.in_cells}) receive_onto(table->values, 0.0F, from, comm);
}

void weld(Picture& picture) {
  std::unordered_map<GlobalIndex, Index> first_with_number;
  std::vector<Index> target(picture.points.size());
  for (Index k = 0; k < count_of(target); ++k) {
    Point& point = picture.points[k];
    target[k] = std::exchange(point.is_shared, false) ? first_with_number.emplace(point.number, k).first->second : k;
  }
  collapse(picture, target);
}

}  // namespace

double value_in_cell(const CellField& field, Index cell) {
  const double* values = &field.values[static_cast<Offset>(cell) * field.components];
  if (field.components == 1) return values[0];
  double sum = 0;
  for (int k = 0; k < field.components; ++k) sum += values[k] * values[k];
  return std::sqrt(sum);
}

Picture gather(Picture mine, const std::vector<NodeField>& fields, const std::vector<const CellField*>& cell_fields,
               double bytes, const Communicator& comm) {
  mine.at_points.columns = count_of(fields);
  mine.in_cells.columns = count_of(cell_fields);
  // The ranks leave the last steps to the root, where no seams are in the way.
  const double slack = comm.size() == 1 ? 1 : 3;
  const double elements = mine.faces.size() + mine.bodies.size();
  const double share = elements / std::max(comm.sum(elements), 1.0);
  comm.agree_on([&] {
    coarsen(mine, slack * share * bytes);
    fill_tables(mine, fields, cell_fields);
  });
  if (comm.size() == 1) return mine;
  if (!comm.is_root()) {
    send(mine, comm);
    return {};
  }
  for (int rank = 1; rank < comm.size(); ++rank) receive_onto(mine, rank, comm);
  weld(mine);
  coarsen(mine, bytes);
  return mine;
}

}  // namespace sprue::report
