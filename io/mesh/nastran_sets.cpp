#include "io/mesh/nastran_sets.hpp"

#include <limits>

#include <fmt/format.h>

#include "io/mesh/mesh_builder.hpp"
#include "io/mesh/text.hpp"

namespace sprue::io::nastran {
namespace {

// The words of a list such as 1, 4 THRU 20 EXCEPT 7, 9, 30 THRU 50 BY 2.
class ListReader {
 public:
  explicit ListReader(const std::vector<std::string_view>& words) : words_(words) {}

  // Nothing, if it is not a list of whole numbers.
  std::optional<std::vector<TagRange>> read() && {
    if (take("ALL")) ranges_.push_back({1, std::numeric_limits<GlobalIndex>::max()});
    while (at_ < words_.size())
      if (!read_range()) return std::nullopt;
    return std::move(ranges_);
  }

 private:
  bool take(std::string_view keyword) {
    const bool found = at_ < words_.size() && upper_case(words_[at_]) == keyword;
    at_ += found ? 1 : 0;
    return found;
  }

  // The next word as a tag, or 0.
  GlobalIndex peek() const {
    return at_ < words_.size() ? std::max<GlobalIndex>(0, to_integer(words_[at_]).value_or(0)) : 0;
  }

  GlobalIndex number() {
    const GlobalIndex value = peek();
    ++at_;
    return value;
  }

  std::optional<TagRange> range() {
    TagRange found{number()};
    found.last = take("THRU") ? number() : found.first;
    if (take("BY")) found.step = number();
    if (found.first == 0 || found.last < found.first || found.step == 0) return std::nullopt;
    return found;
  }

  // Exceptions ascend, and end with the first number that lies outside the range.
  bool read_range() {
    std::optional<TagRange> rest = range();
    if (!rest) return false;
    if (take("EXCEPT")) {
      const GlobalIndex start = rest->first;
      while (peek() >= start && peek() <= rest->last) {
        const std::optional<TagRange> hole = range();
        if (!hole || hole->first < rest->first || hole->step != 1 || rest->step != 1) return false;
        if (hole->first > rest->first) ranges_.push_back({rest->first, hole->first - 1});
        if (hole->last >= rest->last) return true;
        rest->first = hole->last + 1;
      }
    }
    ranges_.push_back(*rest);
    return true;
  }

  const std::vector<std::string_view>& words_;
  std::size_t at_ = 0;
  std::vector<TagRange> ranges_;
};

// Returns the first tag of each range that holds nothing.
template <class Numbering, class Member>
std::vector<GlobalIndex> select(const Numbering& numbering, const std::vector<TagRange>& ranges,
                                std::vector<Member>& members) {
  std::vector<GlobalIndex> missing;
  for (const TagRange& range : ranges)
    if (!numbering.select(range, members)) missing.push_back(range.first);
  return missing;
}

}  // namespace

void Sets::add(Set set, const std::vector<std::string_view>& words) {
  std::optional<std::vector<TagRange>> ranges = ListReader(words).read();
  if (!ranges) return;
  set.ranges = std::move(*ranges);
  set.place.key = fmt::format("set {}", set.number);
  sets_.push_back(std::move(set));
}

void Sets::read_statement(std::string_view statement, const Place& place) {
  const std::size_t equals = statement.find('=');
  if (!starts_with(statement, "SET")) return;
  if (const std::optional<GlobalIndex> number = to_integer(trimmed(statement.substr(3, equals - 3))))
    add({*number, Kind::unstated, place}, words_in(statement.substr(equals + 1)));
}

void Sets::read_card(const Card& card) {
  if (card.name != "SET" && card.name != "SET1" && card.name != "SET3") return;
  const std::string holds = card.name == "SET1" || card.is_blank(1) ? "GRID" : upper_case(card.fields[1]);
  if (holds != "GRID" && holds != "ELEM") return;
  std::vector<std::string_view> words;
  for (int field = card.name == "SET1" ? 1 : 2; field < count_of(card.fields); ++field)
    if (!card.is_blank(field) && upper_case(card.fields[field]) != "LIST") words.emplace_back(card.fields[field]);
  add({card.integer(0), holds == "GRID" ? Kind::nodes : Kind::elements, card.place}, words);
}

void Sets::read_comment(std::string_view comment) {
  const std::size_t open = comment.find('"');
  if (!starts_with(comment, "$HMSET ") || open == std::string_view::npos) return;
  const std::vector<std::string_view> words = words_in(comment.substr(0, open));
  const std::optional<GlobalIndex> number = words.size() == 3 ? to_integer(words[1]) : std::nullopt;
  if (!number) return;
  const std::string_view name = comment.substr(open + 1, comment.find('"', open + 1) - open - 1);
  labels_[*number] = {std::string(name), words[2] == "1"   ? Kind::nodes
                                         : words[2] == "2" ? Kind::elements
                                                           : Kind::unstated};
}

void Sets::add_groups(HostMesh& mesh, Log& log) const {
  const TagIndex node_index(mesh.node_tags);
  const ElementIndex element_index(mesh);
  std::map<GlobalIndex, int> uses;
  for (const Set& set : sets_) ++uses[set.number];

  for (const Set& set : sets_) {
    const auto found = labels_.find(set.number);
    const Label label = found == labels_.end() ? Label{"", Kind::unstated} : found->second;
    std::vector<Element> elements;
    std::vector<Index> nodes;
    const std::vector<GlobalIndex> missing_elements = select(element_index, set.ranges, elements);
    const std::vector<GlobalIndex> missing_nodes = select(node_index, set.ranges, nodes);
    // A set that does not say what it holds is of elements, unless it makes sense only for nodes.
    const Kind kind = label.kind == Kind::unstated ? set.kind : label.kind;
    const bool of_nodes =
        kind == Kind::unstated ? !missing_elements.empty() && missing_nodes.empty() : kind == Kind::nodes;
    if (of_nodes && kind == Kind::unstated)
      log.notice(fmt::format("{}: it is taken as a set of nodes, since there is no element {}.", to_string(set.place),
                             missing_elements.front()));
    warn_of_missing_members(set.place, of_nodes ? missing_nodes : missing_elements, log);

    Group group = of_nodes ? add_points(mesh, nodes) : group_of(elements);
    if (!label.name.empty()) group.names.push_back(label.name);
    group.names.push_back(fmt::format("set_{}", set.number));
    // Subcases and the bulk data may each use a number again.
    if (uses[set.number] > 1) group.names.push_back(fmt::format("set_{}_line_{}", set.number, set.place.line));
    mesh.groups.push_back(std::move(group));
  }
}

}  // namespace sprue::io::nastran
