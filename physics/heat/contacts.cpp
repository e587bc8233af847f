#include "physics/heat/contacts.hpp"

#include <algorithm>

namespace sprue::heat {

// Each region gains some heat through the contact, and what the gainers have is what went through.
double contact_heat_flow(const fv::Mesh& mesh, const In<double>& conducted, Index label) {
  const std::vector<Index>& regions = mesh.regions();
  const Index last_region = mesh.comm().max(regions.empty() ? 0 : *std::max_element(regions.begin(), regions.end()));
  const fv::FaceSpan span = mesh.contact(label);
  const std::vector<double> flows = to_host(span.of(conducted));
  std::vector<double> gains(last_region + 1);
  double within = 0;
  for (Index k = 0; k < count_of(flows); ++k) {
    const fv::Face& face = mesh.rim_face(span.begin + k);
    // Both ranks have a face between them.
    const double flow = face.second < mesh.grid().cells ? flows[k] : flows[k] / 2;
    if (regions[face.first] == regions[face.second]) within += std::abs(flow);
    gains[regions[face.first]] -= flow;
    gains[regions[face.second]] += flow;
  }
  mesh.comm().sum_each(gains.data(), count_of(gains));
  double total = mesh.comm().sum(within);
  for (const double gain : gains) total += std::max(gain, 0.0);
  return total;
}

}  // namespace sprue::heat
