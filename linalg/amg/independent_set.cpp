#include "linalg/amg/independent_set.hpp"

#include <KokkosGraph_MIS2.hpp>

namespace sprue::linalg {

In<Index> distance_two_independent_set(const In<Offset>& starts, const In<Index>& links) {
  return KokkosGraph::Experimental::graph_d2_mis<Device>(starts, links);
}

}  // namespace sprue::linalg
