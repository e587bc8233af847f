#include "io/output/options.hpp"

namespace sprue::io {

Key output_key() {
  return key::table(
      "output", "Further files to write.",
      {key::quantity("every", dim::time, "The time between the frames of a series for ParaView.").above(0),
       key::choice("format", {"vtk", "tecplot"}, "With tecplot, the fields are written in that format too.")
           .defaults_to("vtk")});
}

OutputOptions read_output_options(const Entry& output) {
  return {output["every"].number_if_given(), output["format"].text() == "tecplot"};
}

}  // namespace sprue::io
