#pragma once

// A deck's `study`, in SI.

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/input/keys.hpp"
#include "core/input/section.hpp"
#include "core/results/quantities.hpp"

namespace sprue::study {

inline constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// What a key of the deck is set to.
struct Value {
  Section written = {};
  double number = no_number;  ///< in SI, if it is a number

  static Value of(double number);
  /// On one line, as `--set` takes it.
  std::string text() const;
};

/// One or more keys of the deck that change together, under the user's name for them.
struct Knob {
  std::string name;
  Place place;
  std::vector<std::string> keys;
  Quantity quantity = {};

  /// "x 120 mm".
  std::string in_words(const Value& value) const;
};

/// It is swept if it has values, and otherwise searched between its bounds.
struct Variable : Knob {
  std::vector<Value> values = {};
  double min = 0;
  double max = 0;
  std::optional<double> start = {};  ///< the deck's own value, if that lies within the bounds
  bool is_whole = false;

  bool is_swept() const { return !values.empty(); }
  /// The value at a share of the way from `min` to `max`, with no more digits than can matter.
  Value at(double share) const;
};

struct Scatter : Knob {
  enum class Law : std::uint8_t { log_normal, normal, uniform };

  Law law = Law::uniform;
  double deviation = 0;  ///< relative for the log-normal law
  double min = 0;
  double max = 0;

  /// The value that this share of all samples lies below.
  double quantile(double share, double nominal) const;
};

/// A number of summary.json, by its dotted key.
struct Result {
  std::string key;
  Place place = {};

  /// Whether it belongs to an item of a list, as dry_spots.0.volume does.
  bool is_of_an_item() const;
};

struct Limit : Result {
  double bound = 0;
  bool is_ceiling = true;
};

struct Target : Result {
  double value = 0;
};

struct Goal {
  enum class Kind : std::uint8_t { minimize, maximize, target };

  Kind kind = Kind::minimize;
  std::vector<Target> results;  ///< just one, whose value is unused, unless they are targets
  std::optional<double> good_enough = {};

  /// What the objective is called, and what it measures.
  std::string name() const { return kind == Kind::target ? "miss" : results.front().key; }
  Quantity quantity() const { return kind == Kind::target ? Quantity{"share"} : quantity_named(name()); }
  /// The objective, turned so that less is better.
  double cost_of(double objective) const { return kind == Kind::maximize ? -objective : objective; }
};

/// A deck to run, and the values that made it: of the variables, and then of any scatter.
struct Design {
  Section deck;
  std::vector<Value> values = {};
};

/// What tells a design from all others of its study.
std::string name_of(const std::vector<Value>& values);

struct Plan {
  Section deck;  ///< without its study
  std::vector<Variable> variables = {};
  std::optional<Goal> goal = {};
  std::vector<Limit> limits = {};
  std::vector<Result> watched = {};
  int max_runs = 0;      ///< of the sweep and the search
  double tolerance = 0;  ///< the share of its range to which a search settles each variable
  std::vector<Scatter> scatters = {};
  int samples = 0;
  int seed = 0;
  int ranks_per_run = 1;

  /// How many combinations the swept variables have; 1 if there are none.
  double sweep_size() const;
  int searched_count() const;
  /// All the results that the study names.
  std::vector<Result> results() const;

  /// Where a search starts: at the deck's own design, as far as the bounds allow.
  std::vector<double> first_shares() const;
  /// One combination of the sweep, with each searched variable at a share of its range.
  Design design(int combination, const std::vector<double>& shares) const;
  /// `nominal`, with each scatter at a share of its distribution.
  Design sample(Design nominal, const std::vector<double>& shares) const;

  /// The study in words, a line each.
  std::vector<std::string> describe() const;
};

/// "fill time", from "fill_time". A key with dots stays as it is.
std::string as_words(std::string name);

/// The single values at a dotted key: one, or all of a list. None if the deck lacks the key.
std::vector<const Section*> scalars_at(const Section& deck, const std::string& key);

}  // namespace sprue::study
