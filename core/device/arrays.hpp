#pragma once

// Small operations on whole arrays, compiled once.

#include "core/device/device.hpp"

namespace sprue {

/// Unlike Kokkos's deep_copy, these do not wait for the device.
void set_all(const Out<double>& array, double value);
void set_all(const Out<Index>& array, Index value);
void set_all(const Out<Offset>& array, Offset value);
/// Copies `from` into the start of `to`.
void copy(const In<double>& from, const Out<double>& to);

/// y = a x + b y, over the length of x. With b = 0, y is not read.
void combine(double a, const In<double>& x, double b, const Out<double>& y);
/// This rank's sum of x y, over the length of x.
double local_dot(const In<double>& x, const In<double>& y);
double local_sum(const In<double>& x);

/// Turns n lengths, followed by one more entry, into n + 1 starts. Returns the total.
Offset lengths_to_starts(const Out<Offset>& lengths);

/// picked(k) = from(places(k))
void gather(const In<double>& from, const In<Index>& places, const Out<double>& picked);
void gather(const In<GlobalIndex>& from, const In<Index>& places, const Out<GlobalIndex>& picked);
void gather(const In<Index>& from, const In<Index>& places, const Out<Index>& picked);
void gather(const In<Flag>& from, const In<Index>& places, const Out<Flag>& picked);
/// The same, for entries of `width` values side by side.
void gather(const In<double>& from, int width, const In<Index>& places, const Out<double>& picked);
/// to(places(k)) = values(k)
void scatter(const In<double>& values, const In<Index>& places, const Out<double>& to);

/// Writes the places of the set flags into `places`, ascending, and returns the part of it that they fill.
Out<Index> places_of(const In<Flag>& flags, const Out<Index>& places);

}  // namespace sprue
