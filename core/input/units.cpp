#include "core/input/units.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "core/base/types.hpp"
#include "core/base/words.hpp"

namespace sprue {
namespace {

// By definition, in SI.
constexpr double inch = 0.0254;
constexpr double pound = 0.45359237;
constexpr double pound_force = pound * 9.80665;
constexpr double atmosphere = 101325;
constexpr double millimetre_of_mercury = 133.322387415;
constexpr double darcy = 1e-7 / atmosphere;  // passes 1 cm/s of a fluid of 1 cP under 1 atm/cm
constexpr double ice_point = 273.15;

struct Symbol {
  std::string_view text;
  Unit unit;
};

// clang-format off
const std::initializer_list<Symbol> prefixes{
    {"G", {{}, 1, 9}}, {"M", {{}, 1, 6}}, {"k", {{}, 1, 3}}, {"h", {{}, 1, 2}}, {"d", {{}, 1, -1}},
    {"c", {{}, 1, -2}}, {"m", {{}, 1, -3}}, {"u", {{}, 1, -6}}, {"n", {{}, 1, -9}}, {"p", {{}, 1, -12}}};

const std::initializer_list<Symbol> prefixable_symbols{
    {"m", {dim::length}}, {"g", {dim::mass, 1, -3}}, {"s", {dim::time}}, {"K", {dim::temperature}},
    {"mol", {dim::amount}}, {"rad", {dim::angle}}, {"Hz", {power(dim::time, -1)}},
    {"N", {dim::force}}, {"J", {dim::energy}}, {"cal", {dim::energy, 4.184}}, {"W", {dim::heat_flow}},
    {"Pa", {dim::pressure}}, {"bar", {dim::pressure, 1, 5}}, {"bara", {dim::pressure, 1, 5}},
    {"Torr", {dim::pressure, atmosphere / 760}}, {"torr", {dim::pressure, atmosphere / 760}},
    {"Pas", {dim::viscosity}}, {"P", {dim::viscosity, 1, -1}},
    {"L", {dim::volume, 1, -3}}, {"l", {dim::volume, 1, -3}},
    {"darcy", {dim::area, darcy}}, {"D", {dim::area, darcy}}};

const std::initializer_list<Symbol> plain_symbols{
    {"%", {dim::number, 1, -2}}, {"deg", {dim::angle, pi / 180}},
    {"sec", {dim::time}}, {"min", {dim::time, 60}}, {"h", {dim::time, 3600}}, {"hr", {dim::time, 3600}},
    {"day", {dim::time, 86400}},
    {"micron", {dim::length, 1, -6}}, {"in", {dim::length, inch}}, {"inch", {dim::length, inch}},
    {"ft", {dim::length, 12 * inch}}, {"cc", {dim::volume, 1, -6}},
    {"lb", {dim::mass, pound}}, {"lbf", {dim::force, pound_force}},
    {"atm", {dim::pressure, atmosphere}},
    {"psi", {dim::pressure, pound_force / (inch * inch)}}, {"psia", {dim::pressure, pound_force / (inch * inch)}},
    {"mmHg", {dim::pressure, millimetre_of_mercury}}, {"inHg", {dim::pressure, 25.4 * millimetre_of_mercury}},
    {"poise", {dim::viscosity, 1, -1}}, {"cps", {dim::viscosity, 1, -3}}, {"cPs", {dim::viscosity, 1, -3}},
    {"degC", {dim::temperature, 1, 0, ice_point}}, {"degF", {dim::temperature, 5.0 / 9, 0, ice_point - 32 * 5.0 / 9}}};
// clang-format on

struct Measure {
  Dimension dimension;
  const char* name;
  const char* si_unit;
  const char* usual_units;
};

const std::initializer_list<Measure> measures{
    {dim::number, "a pure number", "", "%"},
    {dim::length, "a length", "m", "m, mm or in"},
    {dim::area, "an area", "m^2", "m^2, cm^2 or darcy"},
    {dim::volume, "a volume", "m^3", "m^3, L or cm^3"},
    {dim::mass, "a mass", "kg", "kg or g"},
    {dim::time, "a time", "s", "s, min or h"},
    {dim::temperature, "a temperature", "K", "K, degC or degF"},
    {dim::angle, "an angle", "rad", "deg or rad"},
    {dim::pressure, "a pressure", "Pa", "Pa, bar or psi"},
    {dim::viscosity, "a viscosity", "Pa*s", "Pa*s, mPa*s or cP"},
    {dim::flow_rate, "a flow rate", "m^3/s", "m^3/s, cm^3/s or L/min"},
    {dim::mass_flow, "a mass flow", "kg/s", "kg/s or kg/h"},
    {dim::density, "a density", "kg/m^3", "kg/m^3 or g/cm^3"},
    {dim::speed, "a speed", "m/s", "m/s or m/min"},
    {dim::force, "a force", "N", "N or lbf"},
    {dim::energy, "an energy", "J", "J or kJ"},
    {dim::heat_flow, "a power", "W", "W or kW"},
    {dim::body_force, "a force on each volume", "N/m^3", "N/m^3"},
    {dim::heat_flux, "a heat flux", "W/m^2", "W/m^2 or W/cm^2"},
    {dim::heat_source, "a power in each volume", "W/m^3", "W/m^3 or W/cm^3"},
    {dim::heat_transfer, "a heat transfer coefficient", "W/(m^2 K)", "W/(m^2 K)"},
    {dim::conductivity, "a thermal conductivity", "W/(m K)", "W/(m K)"},
    {dim::specific_heat, "a specific heat", "J/(kg K)", "J/(kg K) or kJ/(kg K)"},
};

const Measure* find_measure(const Dimension& dimension) {
  for (const Measure& measure : measures)
    if (measure.dimension == dimension) return &measure;
  return nullptr;
}

std::string name_of(const Dimension& dimension) {
  const Measure* measure = find_measure(dimension);
  return measure != nullptr ? measure->name : "a quantity in " + si_unit(dimension);
}

std::string usual_units(const Dimension& dimension) {
  if (dimension == dim::number) return "Give it without a unit.";
  const Measure* measure = find_measure(dimension);
  return fmt::format("Use a unit such as {}.", measure != nullptr ? measure->usual_units : si_unit(dimension));
}

std::array<int, 6> exponents_of(const Dimension& d) {
  return {d.kilogram, d.metre, d.second, d.kelvin, d.mole, d.radian};
}

// In a product or a power, a degree Celsius or Fahrenheit is a difference, so `zero` is dropped.
Unit operator*(const Unit& a, const Unit& b) {
  return {a.dimension * b.dimension, a.factor * b.factor, a.decade + b.decade};
}

Unit raised(const Unit& a, int n) { return {power(a.dimension, n), std::pow(a.factor, n), n * a.decade}; }

std::optional<Unit> find_in(std::initializer_list<Symbol> symbols, std::string_view text) {
  for (const Symbol& symbol : symbols)
    if (symbol.text == text) return symbol.unit;
  return std::nullopt;
}

std::optional<Unit> find_unit(std::string_view word) {
  if (const std::optional<Unit> unit = find_in(plain_symbols, word)) return unit;
  if (const std::optional<Unit> unit = find_in(prefixable_symbols, word)) return unit;
  const std::optional<Unit> prefix = find_in(prefixes, word.substr(0, 1));
  const std::optional<Unit> unit = prefix ? find_in(prefixable_symbols, word.substr(1)) : std::nullopt;
  return unit ? std::optional(*prefix * *unit) : std::nullopt;
}

bool is_pressure(std::string_view word) {
  const std::optional<Unit> unit = find_unit(word);
  return unit && unit->dimension == dim::pressure;
}

// Recursive descent. A product binds tighter than a slash, since data sheets write W/m·K for W/(m K).
//
//     quotient = ["1"] "/" product {"/" product} | product {"/" product}
//     product  = factor {["*" | "."] factor}
//     factor   = (symbol | "(" quotient ")") [["^"] integer]
class UnitReader {
 public:
  UnitReader(Scanner& text, const Dimension& wanted) : text_(text), wanted_(wanted) {}

  Unit read() {
    const Unit unit = quotient();
    if (!text_.at_end()) refuse_next("the end of the unit");
    if (unit.dimension != wanted_)
      text_.refuse(fmt::format("is {}, where {} is wanted", name_of(unit.dimension), name_of(wanted_)),
                   usual_units(wanted_));
    if (!std::isnormal(unit.size())) refuse_as_too_involved();
    return unit;
  }

 private:
  static constexpr int most_factors = 16;
  static constexpr int highest_power = 9;

  Unit quotient() {
    const bool is_reciprocal = text_.take("1/") || text_.take("/");
    Unit unit = is_reciprocal ? raised(product(), -1) : product();
    while (text_.take("/")) unit = unit * raised(product(), -1);
    return unit;
  }

  Unit product() {
    Unit unit = factor();
    while (text_.take("*") || text_.take(".") || factor_follows()) unit = unit * factor();
    return unit;
  }

  bool factor_follows() {
    const std::size_t start = text_.position();
    const bool follows = text_.take("(") || !text_.take_word().empty();
    text_.move_to(start);
    return follows;
  }

  Unit factor() {
    if (++factors_ > most_factors) refuse_as_too_involved();
    Unit unit = text_.take("(") ? bracket() : symbol();
    if (const std::optional<int> n = exponent()) unit = raised(unit, *n);
    // This also keeps powers of powers from overflowing.
    const auto is_high = [](int n) { return std::abs(n) > highest_power; };
    const std::array<int, 6> exponents = exponents_of(unit.dimension);
    if (std::any_of(exponents.begin(), exponents.end(), is_high) || !std::isnormal(unit.size()))
      refuse_as_too_involved();
    return unit;
  }

  Unit bracket() {
    const Unit unit = quotient();
    if (!text_.take(")")) refuse_next("')'");
    return unit;
  }

  Unit symbol() {
    const std::string word = text_.take("%") ? "%" : text_.take_word();
    if (word.empty()) refuse_next("a unit");
    const bool is_gauge =
        is_pressure(word) ? text_.take("(g)") : word.back() == 'g' && is_pressure(word.substr(0, word.size() - 1));
    if (is_gauge)
      text_.refuse("is a gauge pressure, and pressures are absolute",
                   "Add the pressure of the atmosphere: 1 barg is about 2.013 bar, and 15 psig about 29.7 psi.");
    const std::optional<Unit> unit = find_unit(word);
    if (!unit) text_.refuse(fmt::format("has the unknown unit {}", in_quotes(word)), fix_for_unknown(word));
    return *unit;
  }

  // "^2", "^-1" or "^(-1)"; or close up, as in "cm3" and "s-1".
  std::optional<int> exponent() {
    const bool is_close_up = is_digit(text_.peek()) || (text_.peek() == '-' && is_digit(text_.peek(1)));
    if (!is_close_up && !text_.take("^")) return std::nullopt;
    const bool in_brackets = text_.take("(");
    const int sign = text_.take("-") ? -1 : 1;
    const char digit = text_.peek();
    const bool goes_on = is_digit(text_.peek(1)) || (text_.peek(1) == '.' && is_digit(text_.peek(2)));
    if (!is_digit(digit) || digit == '0' || goes_on)
      refuse_next(fmt::format("a whole power from 1 to {}", highest_power));
    text_.move_to(text_.position() + 1);
    if (in_brackets && !text_.take(")")) refuse_next("')'");
    return sign * (digit - '0');
  }

  std::string fix_for_unknown(const std::string& word) const {
    std::vector<std::string> fitting;
    for (const std::initializer_list<Symbol>& symbols : {plain_symbols, prefixable_symbols})
      for (const Symbol& symbol : symbols)
        if (symbol.unit.dimension == wanted_ && symbol.text.size() > 1) fitting.emplace_back(symbol.text);
    const std::optional<std::string> meant = words::nearest(word, fitting);
    return (meant ? fmt::format("Did you mean '{}'? ", *meant) : "") + usual_units(wanted_);
  }

  [[noreturn]] void refuse_next(const std::string& wanted) { text_.refuse_next(wanted, usual_units(wanted_)); }

  [[noreturn]] void refuse_as_too_involved() const {
    text_.refuse(
        fmt::format("has a unit beyond the limits of {} factors and a power of {}", most_factors, highest_power),
        usual_units(wanted_));
  }

  Scanner& text_;
  Dimension wanted_;
  int factors_ = 0;
};

}  // namespace

double Unit::scaled(double value) const {
  const double ten_fold = std::pow(10.0, std::abs(decade));
  return decade < 0 ? value * factor / ten_fold : value * factor * ten_fold;
}

Unit read_unit(Scanner& text, const Dimension& wanted) { return UnitReader(text, wanted).read(); }

std::string si_unit(const Dimension& dimension) {
  if (const Measure* measure = find_measure(dimension)) return measure->si_unit;
  constexpr std::array<const char*, 6> bases{"kg", "m", "s", "K", "mol", "rad"};
  const std::array<int, 6> exponents = exponents_of(dimension);
  std::vector<std::string> factors;
  for (std::size_t k = 0; k < bases.size(); ++k)
    if (exponents[k] != 0)
      factors.push_back(exponents[k] == 1 ? bases[k] : fmt::format("{}^{}", bases[k], exponents[k]));
  return fmt::format("{}", fmt::join(factors, "*"));
}

}  // namespace sprue
