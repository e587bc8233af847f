#pragma once

#include <array>
#include <cstdint>

namespace sprue {

/// The first-order element shapes, by ascending dimension. Corners are in Gmsh's order.
enum class Shape : std::uint8_t { point, line, triangle, quadrilateral, tetrahedron, pyramid, prism, hexahedron };

inline constexpr std::array<Shape, 8> all_shapes{Shape::point,         Shape::line,        Shape::triangle,
                                                 Shape::quadrilateral, Shape::tetrahedron, Shape::pyramid,
                                                 Shape::prism,         Shape::hexahedron};
inline constexpr int most_corners = 8;

constexpr int corner_count(Shape shape) {
  constexpr std::array<int, all_shapes.size()> corners{1, 2, 3, 4, 4, 5, 6, 8};
  return corners[static_cast<int>(shape)];
}

constexpr int dimension_of(Shape shape) {
  constexpr std::array<int, all_shapes.size()> dimensions{0, 1, 2, 2, 3, 3, 3, 3};
  return dimensions[static_cast<int>(shape)];
}

/// One value for each shape.
template <class T>
struct PerShape {
  std::array<T, all_shapes.size()> values = {};

  T& operator[](Shape shape) { return values[static_cast<int>(shape)]; }
  const T& operator[](Shape shape) const { return values[static_cast<int>(shape)]; }
};

}  // namespace sprue
