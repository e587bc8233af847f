#include "apps/study/ledger.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue::study {
namespace {

const Knob& knob_of(const Plan& plan, std::size_t place) {
  if (place < plan.variables.size()) return plan.variables[place];
  return plan.scatters[place - plan.variables.size()];
}

}  // namespace

Ledger::Ledger(const Plan& plan, Crew& crew, Services services, Log& log)
    : plan_(plan), crew_(crew), services_(std::move(services)), log_(log), best_design_{plan.deck} {}

void Ledger::run(int count, const std::function<Design(int)>& design) {
  for (int first = 0; first < count; first += crew_.most_groups()) {
    std::vector<Design> round(std::min(crew_.most_groups(), count - first));
    for (int k = 0; k < count_of(round); ++k) round[k] = design(first + k);
    const bool has_run = find_outcomes(round);
    std::vector<Outcome> outcomes;
    for (const Design& each : round)
      if (const auto found = ahead_.find(name_of(each.values)); found != ahead_.end())
        outcomes.push_back(found->second);
    if (outcomes.size() < round.size()) services_.after_round();
    for (const Outcome& outcome : outcomes) check_names(outcome);
    for (int k = 0; k < count_of(round); ++k) add(std::move(round[k]), std::move(outcomes.at(k)));
    if (is_hopeless()) refuse_if_all_were_bad();
    crew_.everyone().on_root([&] {
      if (table_) table_->check();
    });
    if (has_run) services_.after_round();
  }
}

bool Ledger::find_outcomes(const std::vector<Design>& designs) {
  std::vector<Design> unknown;
  std::copy_if(designs.begin(), designs.end(), std::back_inserter(unknown),
               [&](const Design& design) { return ahead_.count(name_of(design.values)) == 0; });
  if (unknown.empty()) return false;
  std::vector<Outcome> outcomes = crew_.run(unknown, services_.solve);
  for (std::size_t k = 0; k < unknown.size(); ++k)
    if (outcomes[k].status != Status::stopped) ahead_[name_of(unknown[k].values)] = std::move(outcomes[k]);
  return true;
}

void Ledger::keep(Archive& archive) {
  std::vector<std::string> names;
  std::string outcomes;
  const auto list = [&](const std::string& name, const Outcome& outcome) {
    names.push_back(name);
    outcomes += pack(outcome);
  };
  for (const Trial& trial : trials_) list(name_of(trial.values), trial.outcome);
  for (const auto& [name, outcome] : ahead_) list(name, outcome);
  archive.keep("study", names, outcomes);
  if (!archive.is_loading()) return;
  std::vector<Outcome> loaded = unpack({outcomes.begin(), outcomes.end()});
  for (std::size_t k = 0; k < names.size(); ++k) ahead_[names[k]] = std::move(loaded.at(k));
}

void Ledger::refuse_if_all_were_bad() const {
  if (!is_open_) throw SharedError(trials_.front().outcome.status, trials_.front().outcome.failure);
}

// Without a sweep, each run changes every value. So if the first few are refused in the same words, no value is at
// fault.
bool Ledger::is_hopeless() const {
  const auto fails_alike = [&](const Trial& trial) { return trial.outcome.failure == trials_.front().outcome.failure; };
  return !is_open_ && plan_.sweep_size() == 1 && trials_.size() >= 5 &&
         std::all_of(trials_.begin(), trials_.end(), fails_alike);
}

void Ledger::add(Design design, Outcome outcome) {
  ahead_.erase(name_of(design.values));
  if (!is_open_ && !outcome.numbers.empty()) open_table(outcome);
  for (auto number = outcome.numbers.begin(); number != outcome.numbers.end();)  // there may be 100,000 runs to keep
    number = std::count(results_.begin(), results_.end(), number->first) > 0 ? std::next(number)
                                                                             : outcome.numbers.erase(number);
  const Trial& trial = trials_.emplace_back(plan_, count_of(trials_) + 1, design.values, std::move(outcome));
  if (!is_sample(trial) && !std::isnan(trial.cost) && (best_ == nullptr || trial.is_better_than(*best_))) {
    best_ = &trial;
    best_design_ = std::move(design);
  }
  write_row(trial);
  tell(trial);
}

void Ledger::check_names(const Outcome& outcome) {
  if (has_checked_names_ || outcome.status != Status::finished) return;
  has_checked_names_ = true;
  std::vector<std::string> known;
  known.reserve(outcome.numbers.size());
  for (const auto& [key, number] : outcome.numbers) known.push_back(key);
  for (const Result& result : plan_.results()) {
    if (outcome.numbers.count(result.key) > 0 || result.is_of_an_item()) continue;
    const std::optional<std::string> meant = words::nearest(result.key, known);
    throw InputError(result.place, fmt::format("the results have no number called '{}'", result.key),
                     meant ? fmt::format("Did you mean '{}'?", *meant)
                           : fmt::format("Name a number of summary.json, with dots between its parts, such as {}.",
                                         words::list(outcome.highlights.empty() ? known : outcome.highlights, "or")));
  }
}

void Ledger::open_table(const Outcome& outcome) {
  const auto add_result = [&](const std::string& key) {
    if (std::count(results_.begin(), results_.end(), key) == 0) results_.push_back(key);
  };
  if (!plan_.goal && !outcome.highlights.empty()) add_result(outcome.highlights.front());
  for (const Result& result : plan_.results()) add_result(result.key);
  for (const std::string& key : outcome.highlights) add_result(key);

  std::vector<std::string> columns{"run", "status"};
  for (std::size_t k = 0; k < plan_.variables.size() + plan_.scatters.size(); ++k)
    columns.push_back(knob_of(plan_, k).name);
  if (plan_.goal) columns.emplace_back("objective");
  columns.insert(columns.end(), results_.begin(), results_.end());
  columns.insert(columns.end(), {"seconds", "cause", "warnings"});
  const std::filesystem::path path = services_.open_folder();
  crew_.everyone().on_root([&] { table_.emplace(path, columns); });
  is_open_ = true;
  for (const Trial& earlier : trials_) write_row(earlier);
}

void Ledger::write_row(const Trial& trial) {
  if (!table_) return;
  std::vector<io::CsvFile::Cell> row;
  row.emplace_back(std::to_string(trial.number));
  row.emplace_back(trial.has_failed() ? "failed" : trial.is_fit() ? "ok" : "unfit");
  for (std::size_t k = 0; k < plan_.variables.size() + plan_.scatters.size(); ++k)
    if (const Value value = k < trial.values.size() ? trial.values[k] : Value(); std::isnan(value.number))
      row.emplace_back(value.text());
    else
      row.emplace_back(value.number);
  if (plan_.goal) row.emplace_back(trial.objective);
  for (const std::string& key : results_) row.emplace_back(trial.outcome.number(key));
  row.emplace_back(std::round(trial.outcome.seconds * 1e3) / 1e3);
  row.emplace_back(trial.cause);
  row.emplace_back(fmt::format("{}", fmt::join(trial.outcome.warnings, " ")));
  table_->add_row(row);
}

void Ledger::tell(const Trial& trial) {
  if (is_sample(trial)) return log_.progress(fmt::format("Run {} is done.", words::count(trial.number)));
  std::string line = fmt::format("Run {}, {}: ", trial.number, describe_values(plan_, trial.values));
  if (trial.has_failed()) return log_.say(line + "it failed. " + trial.cause);
  const std::string name = plan_.goal ? plan_.goal->name() : results_.empty() ? "" : results_.front();
  const double value = plan_.goal ? trial.objective : trial.outcome.number(name);
  std::vector<std::string> clauses;
  if (!std::isnan(value))
    clauses.push_back(name + " " + (plan_.goal ? plan_.goal->quantity() : quantity_named(name)).in_words(value));
  if (!trial.is_fit()) clauses.push_back(trial.cause);
  if (clauses.empty()) clauses.push_back("no " + name);
  log_.say(fmt::format("{}{}{}.", line, fmt::join(clauses, "; "),
                       &trial == best_ && trial.is_fit() ? ", the best so far" : ""));
}

std::string describe_values(const Plan& plan, const std::vector<Value>& values) {
  std::vector<std::string> each(values.size());
  for (std::size_t k = 0; k < values.size(); ++k) each[k] = knob_of(plan, k).in_words(values[k]);
  return fmt::format("{}", fmt::join(each, ", "));
}

}  // namespace sprue::study
