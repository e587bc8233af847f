#pragma once

// Names come from decks and meshes, and may hold anything. These keep them plain text in each format.

#include <string>
#include <string_view>

namespace sprue::io {

/// A byte that is no part of a UTF-8 sequence is taken for Latin-1, as older mesh files are, so names stay distinct.
std::string valid_utf8(std::string_view bytes);

/// For an attribute in double quotes, or for the text of an element.
std::string xml_text(std::string_view name);

/// Quoted where it has to be. If a spreadsheet would take it for a formula, it gains a leading apostrophe.
std::string csv_cell(std::string_view name);

}  // namespace sprue::io
