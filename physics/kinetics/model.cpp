#include "physics/kinetics/model.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/device/lanes.hpp"
#include "core/device/session.hpp"
#include "physics/kinetics/cross_check.hpp"
#include "physics/kinetics/report.hpp"

namespace sprue::kinetics {
namespace {

// A number of a hand is held as given, as found, in the table and as text.
constexpr double bytes_of_number = 80;

// Enough that the last reactors of a hand, which leave lanes idle, count for little, and no more, so that the run can
// tell how far it is.
GlobalIndex hand_size(const Case& setup) {
  constexpr int most_numbers = 2'000'000;
  const int wanted = !setup.reactor || gpu_in_use() ? 32'768 : 512 * thread_count();
  return std::min(wanted, most_numbers / setup.state_width());
}

double seconds_to_solve(Engine& engine, const Rows& states, Rows& found) {
  engine.load(states);
  const Stopwatch watch;
  engine.run();
  const double seconds = watch.seconds();
  found = engine.fetch();
  return seconds;
}

class Kinetics : public Simulation {
 public:
  Kinetics(Case setup, const Premises& premises, Log& log)
      : setup_(std::move(setup)),
        comm_(premises.comm),
        speeds_(comm_.gather_each(premises.speed)),
        survey_(survey_states(setup_, speeds_, comm_, log)),
        rates_(make_rates(setup_.mechanism, setup_.precision)),
        reactors_(setup_.reactor ? make_reactors(setup_.mechanism, setup_.precision, *setup_.reactor) : nullptr) {}

  std::vector<std::string> describe() const override { return describe_case(setup_, survey_); }

  Results solve(Recorder& recorder, Log& log) override {
    Report report(setup_, comm_, recorder);
    std::optional<Dealer> dealer;
    comm_.agree_on([&] { dealer.emplace(setup_, speeds_, comm_.rank()); });
    const GlobalIndex at_once = comm_.sum(hand_size(setup_));
    double rate_seconds = 0;
    double reactor_seconds = 0;
    for (GlobalIndex done = 0; done < survey_.count; done += at_once) {
      recorder.waypoint([&](Archive& archive) {
        archive.keep("kinetics", done, rate_seconds, reactor_seconds);
        report.keep(archive);
        comm_.agree_on([&] { dealer.value().skip_to(done); });
      });
      const Hand hand = deal(dealer.value(), std::min(at_once, survey_.count - done));
      Rows rates;
      Rows outcomes;
      rate_seconds += seconds_to_solve(*rates_, hand.states, rates);
      if (reactors_) reactor_seconds += seconds_to_solve(*reactors_, hand.states, outcomes);
      if (reactors_ && done == 0) report.add_course(hand, reactors_->course());
      report.add(hand, rates, outcomes);
      log.progress(fmt::format("{} of {} states", words::count(dealer.value().dealt()), words::count(survey_.count)));
    }
    log.end_progress();

    Results results = report.finish(survey_.count);
    const auto count = static_cast<double>(survey_.count);
    results.set({"run", "rates_per_second"}, count / comm_.max(rate_seconds));
    if (reactors_) results.set({"run", "reactors_per_second"}, count / comm_.max(reactor_seconds));
    if (setup_.precision != chemistry::Precision::full)
      check_against_double(setup_, survey_.sample, comm_, results, log);
    return results;
  }

  // The sample is repeated until it keeps the device busy. To write a number takes about three times as long as to read
  // it.
  std::optional<Forecast> forecast() override {
    const auto count = static_cast<double>(survey_.count);
    const double lanes = gpu_in_use() ? 1024 : usable_lanes();
    const double wanted = std::min(count / comm_.size(), 4 * lanes * (gpu_in_use() ? 1 : thread_count()));
    Rows states;
    Index tried = 0;
    for (; tried < wanted && !survey_.sample.numbers.empty(); tried += count_of(survey_.sample.numbers))
      states.insert(states.end(), survey_.sample.states.begin(), survey_.sample.states.end());
    Rows found;
    const double seconds = seconds_to_solve(reactors_ ? *reactors_ : *rates_, states, found);
    const double numbers =
        std::min(count, static_cast<double>(hand_size(setup_))) * (setup_.state_width() + setup_.outcome_width());
    return Forecast{comm_.max(seconds) * count / comm_.sum(1.0 * tried), (reactors_ ? 7 : 4) * survey_.seconds, 0,
                    bytes_of_number * numbers, std::ceil(count / lanes)};
  }

 private:
  Hand deal(Dealer& dealer, GlobalIndex count) const {
    Hand hand;
    comm_.agree_on([&] {
      hand = dealer.deal(count);
      if (dealer.has_ended())
        throw InputError({setup_.states_file}, "the file has become shorter during the run",
                         "Run it again, and leave the file as it is meanwhile.");
    });
    return hand;
  }

  Case setup_;
  Communicator comm_;
  std::vector<double> speeds_;
  Survey survey_;
  std::unique_ptr<Engine> rates_;
  std::unique_ptr<Engine> reactors_;
};

std::unique_ptr<Simulation> set_up(const Entry& deck, const Premises& premises, Log& log) {
  Case setup;
  premises.comm.agree_on([&] { setup = read_case(deck, premises, log); });
  return std::make_unique<Kinetics>(std::move(setup), premises, log);
}

}  // namespace

Physics physics() { return {"kinetics", deck_keys(), nullptr, {}, nullptr, set_up}; }

}  // namespace sprue::kinetics
