// Writes FOLDER/shell and FOLDER/solid for test_vtk_reader.py, which knows how they are made.

#include <iostream>
#include <limits>
#include <vector>

#include "core/base/mpi_session.hpp"
#include "io/output/output_folder.hpp"

namespace sprue {
namespace {

// Enough that the points and the fields are longer than the writer's buffer.
constexpr int cells_of_each_shape = 3000;

// Within the unit cube, and in Gmsh's order.
std::vector<Vec3> unit_corners(Shape shape) {
  switch (shape) {
    case Shape::triangle:
      return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    case Shape::quadrilateral:
      return {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    case Shape::tetrahedron:
      return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    case Shape::pyramid:
      return {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0.5, 0.5, 1}};
    case Shape::prism:
      return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}};
    default:
      return {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}};
  }
}

// A cell with nodes of its own, in the place of its number along x and of its shape along y.
void add_cell(HostMesh& mesh, Shape shape, int number) {
  for (const Vec3& corner : unit_corners(shape)) {
    mesh.blocks[shape].nodes.push_back(mesh.node_count());
    mesh.points.push_back(corner + Vec3{2.0 * number, 2.0 * static_cast<int>(shape), 0});
  }
  mesh.blocks[shape].tags.push_back(number);
}

// Of several ranks the first owns nothing. Each has ghost cells, and a solid has a triangle on its boundary.
Part sample_part(const Communicator& comm, int dimension) {
  Part part;
  part.dimension = dimension;
  for (const Shape shape : part.cell_shapes()) {
    for (int number = 0; number < cells_of_each_shape; ++number)
      if (comm.size() == 1 || comm.rank() == 1 + number % (comm.size() - 1)) add_cell(part.mesh, shape, number);
    part.owned_cells[shape] = part.mesh.blocks[shape].size();
    add_cell(part.mesh, shape, -1);
  }
  if (dimension == 3) {
    add_cell(part.mesh, Shape::triangle, -1);
    part.owned_cells[Shape::triangle] = 1;
  }
  return part;
}

void write_sample(const Communicator& comm, int dimension, const std::filesystem::path& folder) {
  const Part part = sample_part(comm, dimension);
  NodeField linear{"linear", {}};
  NodeField partial{"<script>\"caf\xE9\" & 'co'", {}};
  for (const Vec3& point : part.mesh.points) {
    linear.values.push_back(dot(point, {1, 0.5, 0.25}));
    partial.values.push_back(point.x < 100 ? 1 : std::numeric_limits<double>::quiet_NaN());
  }
  CellField origin{"origin", 3, {}};
  CellField number{"number & <more>", 1, {}};
  for (const Shape shape : part.cell_shapes())
    for (Index cell = 0; cell < part.owned_cells[shape]; ++cell) {
      const Vec3& corner = part.mesh.points[*part.mesh.corners(shape, cell)];
      origin.values.insert(origin.values.end(), {corner.x, corner.y, corner.z});
      number.values.push_back(static_cast<double>(part.mesh.blocks[shape].tags[cell]));
    }
  Log log;
  io::Claim claim(comm, folder, log);
  claim.begin();
  io::OutputFolder(claim).write_fields(part, {linear, partial}, {origin, number});
}

}  // namespace
}  // namespace sprue

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Name the folder to write to.\n";
    return 2;
  }
  const sprue::MpiSession mpi;
  const sprue::Communicator world(MPI_COMM_WORLD);
  sprue::write_sample(world, 2, std::filesystem::path(argv[1]) / "shell");
  sprue::write_sample(world, 3, std::filesystem::path(argv[1]) / "solid");
  return 0;
}
