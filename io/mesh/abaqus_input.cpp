#include "io/mesh/abaqus_input.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "io/mesh/text.hpp"

namespace sprue::io::abaqus {
namespace {

std::string plain_name(std::string_view text) {
  std::string name = upper_case(text);
  name.erase(std::remove_if(name.begin(), name.end(), is_blank), name.end());
  return name;
}

bool continues_keyword(std::string_view line) {
  if (starts_with(trimmed(line), "*")) return false;
  const std::string first = plain_name(line.substr(0, line.find(',')));
  return first.find('=') != std::string::npos || first == "GENERATE" || first == "INTERNAL" || first == "UNSORTED";
}

}  // namespace

const std::string& Keyword::value(const std::string& parameter) const {
  const auto found = parameters.find(parameter);
  if (found == parameters.end() || found->second.empty())
    throw InputError(place, fmt::format("*{} has no {}", name, parameter),
                     fmt::format("Add {}=... to this line.", parameter));
  return found->second;
}

// A keyword line that ends in a comma goes on, if what follows is a parameter and not data.
Keyword Input::read_keyword(std::string_view line) {
  Keyword keyword{{}, {}, place()};
  std::string text(line.substr(1));
  while (!text.empty() && text.back() == ',' && continues_keyword(lines_.peek())) text += trimmed(*lines_.next());
  split_at_commas(text, fields_);
  keyword.name = plain_name(fields_.front());
  for (std::size_t k = 1; k < fields_.size(); ++k) {
    const std::size_t equals = std::min(fields_[k].find('='), fields_[k].size());
    keyword.parameters[plain_name(fields_[k].substr(0, equals))] =
        unquoted(fields_[k].substr(std::min(equals + 1, fields_[k].size())));
  }
  fields_.clear();
  return keyword;
}

bool Input::next_data() {
  while (!waiting_) {
    const std::optional<std::string_view> next = lines_.next();
    if (!next) break;
    const std::string_view line = trimmed(*next);
    if (line.empty() || starts_with(line, "**")) continue;
    if (line[0] != '*') {
      split_at_commas(line, fields_);
      while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
      return true;
    }
    Keyword keyword = read_keyword(line);
    if (keyword.name == "INCLUDE")
      lines_.include(keyword.value("INPUT"));
    else
      waiting_ = std::move(keyword);
  }
  return false;
}

std::optional<Keyword> Input::next_keyword() {
  while (next_data()) {
  }
  return std::exchange(waiting_, std::nullopt);
}

void Input::include_data(const Keyword& keyword) {
  if (keyword.has("INPUT")) lines_.include(keyword.value("INPUT"));
}

void Input::refuse_field(int field, const char* expected) const {
  throw InputError(place(),
                   fmt::format("value {} of this line should be {}, and is {}", field + 1, expected,
                               field < count_of(fields_) ? excerpt(fields_[field]) : "missing"),
                   "Write plain numbers, with commas between them. If the file was cut short, export it again.");
}

GlobalIndex Input::integer(int field) const {
  const std::optional<GlobalIndex> value = field < count_of(fields_) ? to_integer(fields_[field]) : std::nullopt;
  if (!value) refuse_field(field, "a whole number");
  return *value;
}

double Input::real(int field) const {
  if (field >= count_of(fields_) || fields_[field].empty()) return 0;
  const std::optional<double> value = to_real(fields_[field]);
  if (!value) refuse_field(field, "a number");
  return *value;
}

}  // namespace sprue::io::abaqus
