#pragma once

#include <string>

#include "core/input/section.hpp"

namespace sprue::io {

inline constexpr std::size_t most_bytes_of_deck = 1'000'000;

/// A deck from the bytes of its YAML file, whose name is `file`.
Section parse_deck(const std::string& bytes, const std::string& file);

/// Another YAML file, which a deck names at `named_at`. It may be larger than a deck.
Section read_yaml(const std::string& file, const Place& named_at);

/// Applies one `--set KEY.PATH=VALUE`: replaces or adds a value, which is parsed as YAML. A number in the path is an
/// index where it meets a list. An empty value, or null, removes the key. What is set has "--set" as its file.
void apply_override(Section& deck, const std::string& assignment);

/// Replaces or adds the value at a dotted path, as `apply_override` does. Messages about it name `origin`'s file and
/// line.
void set_value(Section& deck, const std::string& path, Section value, const Place& origin);

/// The deck as YAML, without its comments.
std::string deck_text(const Section& deck);

}  // namespace sprue::io
