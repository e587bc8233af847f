#pragma once

namespace sprue {

/// Powers of the base units. The angle is one of them, so that "30 deg" is not taken for a porosity.
struct Dimension {
  int kilogram = 0;
  int metre = 0;
  int second = 0;
  int kelvin = 0;
  int mole = 0;
  int radian = 0;
};

constexpr Dimension operator*(const Dimension& a, const Dimension& b) {
  return {a.kilogram + b.kilogram, a.metre + b.metre, a.second + b.second,
          a.kelvin + b.kelvin,     a.mole + b.mole,   a.radian + b.radian};
}

constexpr Dimension power(const Dimension& a, int n) {
  return {n * a.kilogram, n * a.metre, n * a.second, n * a.kelvin, n * a.mole, n * a.radian};
}

constexpr Dimension operator/(const Dimension& a, const Dimension& b) { return a * power(b, -1); }

constexpr bool operator==(const Dimension& a, const Dimension& b) {
  return a.kilogram == b.kilogram && a.metre == b.metre && a.second == b.second && a.kelvin == b.kelvin &&
         a.mole == b.mole && a.radian == b.radian;
}

constexpr bool operator!=(const Dimension& a, const Dimension& b) { return !(a == b); }

namespace dim {

inline constexpr Dimension number{};
inline constexpr Dimension mass{1};
inline constexpr Dimension length{0, 1};
inline constexpr Dimension time{0, 0, 1};
inline constexpr Dimension temperature{0, 0, 0, 1};
inline constexpr Dimension amount{0, 0, 0, 0, 1};
inline constexpr Dimension angle{0, 0, 0, 0, 0, 1};
inline constexpr Dimension area = power(length, 2);
inline constexpr Dimension volume = power(length, 3);
inline constexpr Dimension flow_rate = volume / time;
inline constexpr Dimension pressure = mass / length / power(time, 2);
inline constexpr Dimension viscosity = pressure * time;

}  // namespace dim
}  // namespace sprue
