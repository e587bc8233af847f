#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "physics/kinetics/survey.hpp"

namespace sprue::kinetics {

std::vector<std::string> describe_case(const Case& setup, const Survey& survey);

/// Takes the states as they are done: all for the Recorder, and the first thousand for the Results. All of it is
/// collective.
class Report {
 public:
  /// It borrows the Case and the Recorder.
  Report(const Case& setup, const Communicator& comm, Recorder& recorder);

  /// `outcomes` is empty without a reactor.
  void add(const Hand& hand, const Rows& rates, const Rows& outcomes);
  /// The history of the first state, from the first rank's `Engine::course`.
  void add_course(const Hand& hand, const Rows& course);
  Results finish(GlobalIndex count);
  /// The first rank takes over what all have found so far.
  void keep(Archive& archive);

 private:
  struct Failure {
    GlobalIndex state;
    Ending ending;
    double time;
    double temperature;

    auto members() { return std::tie(state, ending, time, temperature); }
  };

  void tally(GlobalIndex number, const double* rates, const double* outcome);
  /// Gives every rank what all have found.
  void pool();
  void tell_failures(Results& results) const;
  void tell_story(GlobalIndex count, Results& results) const;

  const Case& setup_;
  Communicator comm_;
  Recorder& recorder_;
  std::vector<ResultKey> columns_;
  Rows first_rows_;
  std::vector<Failure> first_failures_;
  GlobalIndex failed_ = 0;
  GlobalIndex ignited_ = 0;
  GlobalIndex steps_ = 0;
  std::array<double, 2> delays_;  ///< the least and the most
  std::array<double, 2> heat_releases_;
};

}  // namespace sprue::kinetics
