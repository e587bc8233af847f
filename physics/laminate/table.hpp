#pragma once

// How a fabric gives way under pressure, on the host and in kernels.

#include "core/base/vec3.hpp"

namespace sprue::laminate {

struct TableRow {
  double x = 0;
  double y = 0;
};

struct Interpolated {
  double value = 0;
  double slope = 0;  ///< on a row, that of the piece below it: rising resin pressure moves down the table
};

/// Linear between the rows, whose x ascend, and constant beyond them.
SPRUE_PORTABLE Interpolated interpolate(const TableRow* rows, Index count, double x) {
  if (x <= rows[0].x) return {rows[0].y, 0};
  if (x > rows[count - 1].x) return {rows[count - 1].y, 0};
  Index above = 1;
  while (rows[above].x < x) ++above;
  const double slope = (rows[above].y - rows[above - 1].y) / (rows[above].x - rows[above - 1].x);
  return {rows[above].y + slope * (x - rows[above].x), slope};
}

/// Kozeny and Carman's permeability at a fibre fraction, up to a constant factor.
SPRUE_PORTABLE double kozeny_carman(double fraction) {
  return (1 - fraction) * (1 - fraction) * (1 - fraction) / (fraction * fraction);
}

}  // namespace sprue::laminate
