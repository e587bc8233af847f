#include "core/partition/cell_order.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>

#include "core/partition/ask.hpp"

// A Part does not know who owns its ghost cells. So a cell is known by its nodes, and its owner leaves its number with
// the owner of its lowest node, where the others ask for it.

namespace sprue {
namespace {

using CellName = std::array<GlobalIndex, most_corners>;

struct Notice {
  CellName name;
  GlobalIndex number;
};

CellName name_of(const HostMesh& mesh, Element cell) {
  CellName name;
  name.fill(std::numeric_limits<GlobalIndex>::max());
  const Index* corners = mesh.corners(cell.shape, cell.index);
  std::transform(corners, corners + corner_count(cell.shape), name.begin(),
                 [&](Index node) { return mesh.node_tags[node]; });
  std::sort(name.begin(), name.end());
  return name;
}

int keeper_of(const Part& part, Element cell) {
  const Index* corners = part.mesh.corners(cell.shape, cell.index);
  const auto by_tag = [&](Index a, Index b) { return part.mesh.node_tags[a] < part.mesh.node_tags[b]; };
  return part.node_owners[*std::min_element(corners, corners + corner_count(cell.shape), by_tag)];
}

// Collective. The numbers that were left with this rank, of cells that some rank holds as ghosts.
std::map<CellName, GlobalIndex> collect_numbers(const Part& part, const std::vector<Element>& owned,
                                                const std::vector<Element>& ghosts, const Communicator& comm) {
  std::vector<bool> is_shared(part.mesh.points.size());
  std::fill(is_shared.begin() + part.owned_nodes, is_shared.end(), true);
  for (const Element ghost : ghosts)
    for (int k = 0; k < corner_count(ghost.shape); ++k)
      is_shared[part.mesh.corners(ghost.shape, ghost.index)[k]] = true;

  const GlobalIndex first = comm.sum_before(count_of(owned));
  std::vector<std::vector<Notice>> notices(comm.size());
  for (Index place = 0; place < count_of(owned); ++place) {
    const Element cell = owned[place];
    const Index* corners = part.mesh.corners(cell.shape, cell.index);
    if (std::any_of(corners, corners + corner_count(cell.shape), [&](Index node) { return is_shared[node]; }))
      notices[keeper_of(part, cell)].push_back({name_of(part.mesh, cell), first + place});
  }
  std::map<CellName, GlobalIndex> numbers;
  for (const std::vector<Notice>& from_one : comm.exchange(notices))
    for (const Notice& notice : from_one) numbers.emplace(notice.name, notice.number);
  return numbers;
}

}  // namespace

CellOrder order_cells(const Part& part, const Communicator& comm) {
  CellOrder order;
  std::vector<Element> ghosts;
  for (const Shape shape : part.cell_shapes())
    for (Index index = 0; index < part.mesh.blocks[shape].size(); ++index)
      (index < part.owned_cells[shape] ? order.cells : ghosts).push_back({shape, index});
  order.owned = count_of(order.cells);

  const std::map<CellName, GlobalIndex> kept = collect_numbers(part, order.cells, ghosts, comm);
  std::vector<CellName> names(ghosts.size());
  std::vector<int> keepers(ghosts.size());
  std::transform(ghosts.begin(), ghosts.end(), names.begin(), [&](Element cell) { return name_of(part.mesh, cell); });
  std::transform(ghosts.begin(), ghosts.end(), keepers.begin(), [&](Element cell) { return keeper_of(part, cell); });
  const std::vector<GlobalIndex> numbers =
      partition::ask(comm, names, keepers, [&](const std::vector<CellName>& asked) {
        std::vector<GlobalIndex> found(asked.size());
        std::transform(asked.begin(), asked.end(), found.begin(), [&](const CellName& name) { return kept.at(name); });
        return found;
      });

  std::vector<Index> ascending(ghosts.size());
  std::iota(ascending.begin(), ascending.end(), 0);
  std::sort(ascending.begin(), ascending.end(), [&](Index a, Index b) { return numbers[a] < numbers[b]; });
  for (const Index ghost : ascending) {
    order.cells.push_back(ghosts[ghost]);
    order.ghost_numbers.push_back(numbers[ghost]);
  }
  return order;
}

}  // namespace sprue
