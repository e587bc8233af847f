#include "physics/flow/rheometer_header.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <string_view>
#include <vector>

#include <fmt/format.h>

namespace sprue::flow {
namespace {

using Texts = std::initializer_list<std::string_view>;
constexpr std::size_t nowhere = std::string::npos;
constexpr Dimension per_time = power(dim::time, -1);

enum class Role : std::uint8_t {
  other,
  temperature,
  in_degrees,  // of another name, but with the unit of a temperature
  rate,
  frequency,
  angular_frequency,
  viscosity,
  complex_viscosity
};

bool has_any(std::string_view text, Texts parts) {
  return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) { return text.find(part) != nowhere; });
}

// In lower case, with a space before and after each word, and no punctuation but the marks of η*, η' and η''.
std::string words_of(const std::string& heading) {
  std::string words = " ";
  for (const char c : heading + " ") {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80 || std::isalnum(byte) != 0 || c == '*' || c == '\'')
      words += static_cast<char>(std::tolower(byte));
    else if (words.back() != ' ')
      words += ' ';
  }
  return words;
}

// Data sheets and instruments spell these in ways that a deck may not. Any other unit is left as it is.
std::string in_deck_spelling(const std::string& unit) {
  std::string letters = words_of(unit);
  letters.erase(std::remove(letters.begin(), letters.end(), ' '), letters.end());
  const auto is_one_of = [&](Texts all) { return std::find(all.begin(), all.end(), letters) != all.end(); };
  if (unit.find('/') == nowhere && is_one_of({"pas", "pasec", "pa*s", "pa•s", "pa∙s"})) return "Pa*s";
  if (unit[0] == 'm' && unit.find('/') == nowhere && is_one_of({"mpas", "mpasec", "mpa•s", "mpa∙s"})) return "mPa*s";
  if (is_one_of({"c", "oc", "°c", "˚c", "degc", "celsius"})) return "degC";
  if (is_one_of({"f", "of", "°f", "˚f", "degf", "fahrenheit"})) return "degF";
  if (is_one_of({"k", "°k", "kelvin"})) return "K";
  if (is_one_of({"poise"})) return "P";
  if (is_one_of({"centipoise"})) return "cP";
  if (is_one_of({"1s", "pers", "persec", "s\xAF\xB9"})) return "1/s";
  return is_one_of({"rads"}) ? "rad/s" : unit;
}

Unit parse_unit(const std::string& text, const Dimension& dimension, const Place& place) {
  Scanner scanner(in_deck_spelling(text), place);
  return read_unit(scanner, dimension);
}

bool is_unit_of(const std::string& text, const Dimension& dimension) {
  try {
    parse_unit(text, dimension, {});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

bool is_wanted_unit(const std::string& text) {
  const std::initializer_list<Dimension> wanted{dim::temperature, dim::viscosity, per_time, dim::angle * per_time};
  return std::any_of(wanted.begin(), wanted.end(), [&](const Dimension& one) { return is_unit_of(text, one); });
}

// What stands in the brackets that end `text`; empty if none do.
std::string in_last_brackets(const std::string& text) {
  int depth = 0;
  for (std::size_t at = text.size(); at-- > 0;) {
    if (text[at] == ')' || text[at] == ']') ++depth;
    if (depth == 0) break;
    if ((text[at] == '(' || text[at] == '[') && --depth == 0) return text.substr(at + 1, text.size() - at - 2);
  }
  return {};
}

// As in "T in °C", "rate / s-1" or "Viscosity [Pa s]". What is in brackets or follows a number is returned even if it
// is no known unit, so that "10^3 Pa s" is refused, and not taken for its end.
std::string unit_in(const std::string& heading) {
  if (std::string inside = in_last_brackets(heading); !inside.empty()) return inside;
  constexpr const char* gaps = " _/,";
  for (std::size_t at = heading.find_first_of(gaps); at != nowhere; at = heading.find_first_of(gaps, at + 1))
    if (is_digit(heading[at + 1]) || is_wanted_unit(heading.substr(at + 1))) return heading.substr(at + 1);
  return {};
}

Role role_of(const std::string& heading, const std::string& unit) {
  const std::string words = words_of(heading);
  const std::string first = words.substr(0, words.find(' ', 1) + 1);
  if (has_any(words, {" log ", " log10 ", " lg ", " ln "})) return Role::other;
  if (has_any(words, {"visc", "visk"}) || has_any(first, {" eta ", " eta* ", " η ", " η* ", " mu "})) {
    if (has_any(words, {"kinemat", "extens", "elong", "storage", "loss", "real", "imag", "phase"})) return Role::other;
    return has_any(words, {"complex", "komplex", "η*", "eta*"}) ? Role::complex_viscosity : Role::viscosity;
  }
  // A t alone may as well be the time.
  if (has_any(words, {" temp ", "temperat", "températ"}) ||
      (first == " t " && (heading[0] == 'T' || is_unit_of(unit, dim::temperature))))
    return has_any(words, {" rate "}) || is_unit_of(unit, dim::time) ? Role::other : Role::temperature;
  if (has_any(words, {"angular freq", "angularfreq", "kreisfreq"}) || has_any(first, {" omega ", " ω ", " w "}))
    return Role::angular_frequency;
  if (has_any(words, {"freq"}) || first == " f ") return Role::frequency;
  const bool is_rate =
      has_any(words, {"shear rate", "shearrate", "strain rate", "scherrate", "schergeschw"}) ||
      (has_any(words, {"cisaillement", "cizalla", "cisalhamento", "taglio"}) && is_unit_of(unit, per_time)) ||
      has_any(words, {"gamma dot", "gammadot", "γ\u0307", "ɣ\u0307"}) || first == " rate " ||
      (has_any(first, {" gamma ", " γ", " ɣ", " gp "}) && is_unit_of(unit, per_time));
  if (is_rate) return Role::rate;
  return is_unit_of(unit, dim::temperature) ? Role::in_degrees : Role::other;
}

struct Heading {
  Index position = none;
  std::string name;
  std::string unit;
  Role role = Role::other;

  bool is_apparent() const { return has_any(words_of(name), {"apparent", " app ", "scheinbar", "uncorrected"}); }
};

std::string without_brackets(const std::string& text) {
  const std::string inside = in_last_brackets(text);
  return !inside.empty() && inside.size() + 2 == text.size() ? inside : text;
}

std::vector<Heading> headings_of(const RheometerHeader& header) {
  std::vector<Heading> headings;
  for (Index k = 0; k < count_of(header.names); ++k) {
    const bool has_row = k < count_of(header.units) && !header.units[k].empty();
    const std::string unit = has_row ? without_brackets(header.units[k]) : unit_in(header.names[k]);
    headings.push_back({k, header.names[k], unit, role_of(header.names[k], unit)});
  }
  return headings;
}

bool has_role(const std::vector<Heading>& headings, std::initializer_list<Role> roles) {
  return std::any_of(headings.begin(), headings.end(), [&](const Heading& heading) {
    return std::find(roles.begin(), roles.end(), heading.role) != roles.end();
  });
}

// A capillary rheometer gives apparent values beside the corrected ones, which are then meant.
std::optional<Heading> heading_for(Role role, const std::vector<Heading>& headings, const Place& place) {
  for (const bool is_apparent : {false, true}) {
    std::optional<Heading> found;
    for (const Heading& heading : headings) {
      if (heading.role != role || heading.is_apparent() != is_apparent) continue;
      if (found)
        throw InputError(
            place,
            fmt::format("either of the columns {} and {} might be meant", in_quotes(found->name),
                        in_quotes(heading.name)),
            "Delete or rename one. Several isotherms go one below another, with a column of temperatures.");
      found = heading;
    }
    if (found) return found;
  }
  return {};
}

RheometerColumn column_of(const Heading& heading, const Dimension& dimension, const char* example, Place place) {
  place.key = heading.name;
  if (heading.unit.empty())
    throw InputError(
        place, "the column has no unit",
        fmt::format("Write it after the name, as in '{} [{}]', or in a row below.", heading.name, example));
  const Unit unit = parse_unit(heading.unit, dimension, place);
  if (const std::string own = unit_in(heading.name); is_unit_of(own, dimension)) {
    if (parse_unit(own, dimension, place).to_si(1) != unit.to_si(1))
      throw InputError(place, fmt::format("the row below gives it another unit, {}", in_quotes(heading.unit)),
                       "Take out the one that is wrong.");
  }
  return {heading.position, unit};
}

RheometerColumn frequency_column(const Heading& heading, const Place& place) {
  const bool counts_cycles = has_any(heading.unit, {"Hz"});
  if (!is_unit_of(heading.unit, per_time)) return column_of(heading, dim::angle * per_time, "rad/s", place);
  if (!counts_cycles && heading.role == Role::frequency)
    throw InputError(place, fmt::format("the column {} may count cycles or radians", in_quotes(heading.name)),
                     "Give its unit as Hz or as rad/s.");
  RheometerColumn column = column_of(heading, per_time, "rad/s", place);
  if (counts_cycles) column.unit.factor *= 2 * pi;
  return column;
}

// In a table that spaces align, one space may stand inside a name, so it takes two to end it.
csv::Fields split_words(std::string line, char separator) {
  if (separator != ' ') return csv::split(line, separator);
  line.erase(0, line.find_first_not_of(' '));
  for (std::size_t at = line.find("  "); at != nowhere; at = line.find("  ", at))
    line.replace(at, line.find_first_not_of(' ', at) - at, "\t");
  return csv::split(line, '\t');
}

}  // namespace

std::optional<RheometerHeader> RheometerHeader::in(const std::string& line, const Place& place) {
  if (std::none_of(line.begin(), line.end(), [](char c) { return c == 'v' || c == 'V'; }) &&
      !has_any(words_of(line), {" eta", "η", " mu "}))
    return {};  // most lines are rows, and this spares them the search for units
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    RheometerHeader header{place, separator, split_words(line, separator)};
    const std::vector<Heading> headings = headings_of(header);
    if (has_role(headings, {Role::viscosity, Role::complex_viscosity}) &&
        has_role(headings, {Role::rate, Role::frequency, Role::angular_frequency}))
      return header;
  }
  return {};
}

bool RheometerHeader::take_units(const std::string& line) {
  csv::Fields fields = split_words(line, separator);
  const auto is_unit = [](const std::string& field) { return is_wanted_unit(without_brackets(field)); };
  const auto is_number = [](const std::string& field) { return csv::number_in(field).has_value(); };
  if (!units.empty() || std::none_of(fields.begin(), fields.end(), is_unit) ||
      std::any_of(fields.begin(), fields.end(), is_number))
    return false;
  units = std::move(fields);
  return true;
}

RheometerColumns choose_columns(const RheometerHeader& header) {
  const std::vector<Heading> headings = headings_of(header);
  const auto find = [&](Role role, Role second_choice = Role::other) {
    const std::optional<Heading> first = heading_for(role, headings, header.place);
    return first || second_choice == Role::other ? first : heading_for(second_choice, headings, header.place);
  };
  RheometerColumns columns;
  // An oscillation has a shear rate too, but that is its amplitude, and says nothing of the thinning.
  columns.is_oscillatory = !has_role(headings, {Role::viscosity}) || !has_role(headings, {Role::rate});
  std::optional<Heading> rate =
      columns.is_oscillatory ? find(Role::angular_frequency, Role::frequency) : find(Role::rate);
  const std::optional<Heading> viscosity =
      columns.is_oscillatory ? find(Role::complex_viscosity, Role::viscosity) : find(Role::viscosity);
  if (!rate || !viscosity)
    throw InputError(header.place, "the table has a complex viscosity, but no frequency",
                     "Export the angular frequency with it.");

  if (rate->unit.empty() && !columns.is_oscillatory) rate->unit = "1/s";  // no other is in use
  columns.rate =
      columns.is_oscillatory ? frequency_column(*rate, header.place) : column_of(*rate, per_time, "1/s", header.place);
  columns.is_apparent = rate->is_apparent();
  columns.viscosity = column_of(*viscosity, dim::viscosity, "Pa*s", header.place);
  if (const std::optional<Heading> temperature = find(Role::temperature, Role::in_degrees))
    columns.temperature = column_of(*temperature, dim::temperature, "degC", header.place);
  return columns;
}

}  // namespace sprue::flow
