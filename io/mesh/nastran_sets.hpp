#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/mesh/nastran_cards.hpp"
#include "io/mesh/tag_index.hpp"

namespace sprue::io::nastran {

/// The sets of a Nastran file, which become groups once all its nodes and elements are known.
class Sets {
 public:
  /// Takes `SET n = ...`, and passes over other statements and over sets of anything but numbers.
  void read_statement(std::string_view statement, const Place& place);
  /// Takes SET, SET1 and SET3, and passes over other cards.
  void read_card(const Card& card);
  /// Takes $HMSET, by which HyperMesh gives a set its name and says what it holds.
  void read_comment(std::string_view comment);

  /// Adds the groups set_N.
  void add_groups(HostMesh& mesh, Log& log) const;

 private:
  enum class Kind { elements, nodes, unstated };

  struct Set {
    GlobalIndex number;
    Kind kind;
    Place place;
    std::vector<TagRange> ranges = {};
  };

  struct Label {
    std::string name;
    Kind kind;
  };

  void add(Set set, const std::vector<std::string_view>& words);

  std::vector<Set> sets_;
  std::map<GlobalIndex, Label> labels_;
};

}  // namespace sprue::io::nastran
