#include "apps/study/keys.hpp"

namespace sprue::study {
namespace {

constexpr int most_runs = 100'000;

Key deck_keys() {
  return key::verbatim("key", "A key as --set takes it, such as gates.spot.at.0, or a list of keys that go together.")
      .required();
}

Key variable() {
  return key::table("variable", "",
                    {deck_keys(), key::verbatim("min", "Its least value."), key::verbatim("max", "Its greatest value."),
                     key::integer("steps", "Sweeps this many values from min to max.").at_least(2).at_most(most_runs),
                     key::verbatim("values", "Sweeps these.")});
}

Key scatter() {
  return key::table("scattered value", "",
                    {deck_keys(), key::verbatim("deviation", "The standard deviation, in % or in the key's unit."),
                     key::verbatim("min", "The least value of a uniform distribution."),
                     key::verbatim("max", "Its greatest value.")});
}

}  // namespace

Key study_key() {
  return key::table(
      "study", "Many runs of the deck, with some of its values changed.",
      {key::named("vary", "What to sweep, or to search for.", variable()),
       key::text("minimize", "A number of summary.json, such as fill_time."),
       key::text("maximize", "A number of summary.json."),
       key::named("target", "The values that some results should have.", key::verbatim("result", "")),
       key::named("limits", "Ceilings on results, or tables with min and max.", key::verbatim("result", "")),
       key::verbatim("watch", "Further results for study.csv and the plots."),
       key::integer("max_runs", "The most runs of the sweep or the search.").at_least(1).at_most(most_runs),
       key::verbatim("good_enough", "The search ends once the objective is this good."),
       key::quantity("tolerance", dim::number, "The share of its range to which a variable is settled.")
           .defaults_to("0.2 %")
           .at_least(1e-4)
           .at_most(0.1),
       key::named("scatter", "What differs from one part to the next.", scatter()),
       key::integer("samples", "The number of runs with scatter.").defaults_to("200").at_least(2).at_most(most_runs),
       key::integer("seed", "Another seed gives other samples.").defaults_to("1").at_least(0),
       key::integer("ranks_per_run", "The fewest ranks that share a run.").defaults_to("1").at_least(1)});
}

}  // namespace sprue::study
