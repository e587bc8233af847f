#include "tests/linalg/grid.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

Layout assemble(Index n, const Conductance& conductance, double leak, linalg::CsrDraft& rows) {
  const Communicator comm = world();
  const GlobalIndex first = GlobalIndex{n} * n * comm.rank() / comm.size();
  const GlobalIndex end = GlobalIndex{n} * n * (comm.rank() + 1) / comm.size();
  std::vector<std::map<GlobalIndex, double>> entries(end - first);
  std::set<GlobalIndex> foreign;
  for (GlobalIndex point = first; point < end; ++point) {
    entries[point - first][point] = point % n == 0 ? leak : 0;
    for (const GlobalIndex other : {point - n, point - 1, point + 1, point + n}) {
      if (other < 0 || other >= n * n || (other / n != point / n && other % n != point % n)) continue;
      const double value = conductance(std::min(point, other), std::max(point, other));
      if (value == 0) continue;
      entries[point - first][point] += value;
      entries[point - first][other] = -value;
      if (other < first || other >= end) foreign.insert(other);
    }
  }

  const std::vector<GlobalIndex> ghosts(foreign.begin(), foreign.end());
  std::vector<Offset> starts{0};
  std::vector<Index> columns;
  std::vector<double> values;
  for (const auto& row : entries) {
    std::map<GlobalIndex, double> local;
    for (const auto& [number, value] : row)
      local[foreign.count(number) == 0
                ? number - first
                : end - first + (std::lower_bound(ghosts.begin(), ghosts.end(), number) - ghosts.begin())] = value;
    for (const auto& [column, value] : local) {
      columns.push_back(static_cast<Index>(column));
      values.push_back(value);
    }
    starts.push_back(columns.size());
  }
  rows = {to_device("sprue::test::starts", starts), to_device("sprue::test::columns", columns),
          to_device("sprue::test::values", values)};
  return {comm, static_cast<Index>(end - first), ghosts};
}

}  // namespace

Grid::Grid(Index n, const Conductance& conductance, double leak) : layout(assemble(n, conductance, leak, rows)) {}

std::vector<GlobalIndex> Grid::numbers() const {
  std::vector<GlobalIndex> all(layout.owned());
  std::iota(all.begin(), all.end(), layout.first());
  all.insert(all.end(), layout.ghosts().begin(), layout.ghosts().end());
  return all;
}

Out<double> Grid::field(const std::function<double(GlobalIndex)>& value) const {
  std::vector<double> values;
  for (const GlobalIndex number : numbers()) values.push_back(value(number));
  return to_device("sprue::test::field", values);
}

}  // namespace sprue::test
