#include "io/output/escape.hpp"

#include <array>
#include <cstddef>

namespace sprue::io {
namespace {

// The bytes of the UTF-8 sequence that `text` starts with, or 0 if that is malformed.
std::size_t sequence_size(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return 1;
  if (lead < 0xC0 || lead >= 0xF8) return 0;
  const std::size_t size = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  if (text.size() < size) return 0;
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80) return 0;
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> lowest_code{0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code < 0xE000;
  return code >= lowest_code[size] && code <= 0x10FFFF && !is_surrogate ? size : 0;
}

}  // namespace

std::string valid_utf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    if (const std::size_t size = sequence_size(bytes)) {
      text += bytes.substr(0, size);
      bytes.remove_prefix(size);
    } else {
      const auto code = static_cast<unsigned char>(bytes.front());
      text += static_cast<char>(0xC0U | code >> 6U);
      text += static_cast<char>(0x80U | (code & 0x3FU));
      bytes.remove_prefix(1);
    }
  }
  return text;
}

std::string xml_text(std::string_view name) {
  std::string text;
  for (const char c : valid_utf8(name)) {
    // clang-format off
    switch (c) {
      case '&': text += "&amp;"; break;
      case '<': text += "&lt;"; break;
      case '>': text += "&gt;"; break;
      case '"': text += "&quot;"; break;
      default: text += static_cast<unsigned char>(c) < 0x20 ? ' ' : c;  // XML has no way to write most control codes
    }
    // clang-format on
  }
  return text;
}

std::string csv_cell(std::string_view name) {
  const std::size_t first = name.find_first_not_of(" \t\r\n");
  const bool is_formula = first != std::string_view::npos && name.find_first_of("=+-@") == first;
  std::string text = (is_formula ? "'" : "") + valid_utf8(name);
  // Some spreadsheets split at semicolons and tabs as well.
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace sprue::io
