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
inline constexpr Dimension speed = length / time;
inline constexpr Dimension density = mass / volume;
inline constexpr Dimension mass_flow = mass / time;
inline constexpr Dimension force = pressure * area;
inline constexpr Dimension body_force = force / volume;
inline constexpr Dimension energy = force * length;
inline constexpr Dimension heat_flow = energy / time;
inline constexpr Dimension heat_flux = heat_flow / area;
inline constexpr Dimension heat_source = heat_flow / volume;
inline constexpr Dimension heat_transfer = heat_flux / temperature;
inline constexpr Dimension conductivity = heat_flow / length / temperature;
inline constexpr Dimension specific_heat = energy / mass / temperature;

}  // namespace dim
}  // namespace sprue
