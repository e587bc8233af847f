#pragma once

// Words and numbers in the text of mesh files.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sprue::io {

constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline bool starts_with(std::string_view text, std::string_view start) { return text.substr(0, start.size()) == start; }

std::string_view trimmed(std::string_view text);
/// Trimmed, and without the single or double quotes round it.
std::string_view unquoted(std::string_view text);
std::string upper_case(std::string_view text);

/// Sets `fields` to the trimmed texts between commas. A comma in double quotes is part of its field.
void split_at_commas(std::string_view line, std::vector<std::string_view>& fields);
/// The words between blanks and commas.
std::vector<std::string_view> words_in(std::string_view text);

/// All of `text` as a whole number.
std::optional<std::int64_t> to_integer(std::string_view text);
/// All of `text` as a finite number. Fortran's spellings count too: 1.D0, -7.-1, .70+1.
std::optional<double> to_real(std::string_view text);

/// A piece of a file in quotes, short and printable enough for a message.
std::string excerpt(std::string_view text);

}  // namespace sprue::io
