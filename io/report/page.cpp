#include "io/report/page.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/results/quantities.hpp"
#include "io/output/escape.hpp"
#include "io/report/encode.hpp"
#include "io/report/history_plots.hpp"
#include "io/report/tables.hpp"

namespace sprue::report {
namespace {

using io::xml_text;
using Json = nlohmann::json;

constexpr const char* frame = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}: Sprue's report</title>
<style>
{style}</style>
</head>
<body>
<header><strong>Sprue</strong> {title}</header>
<main>
<section id="top">
<div id="answer">
{answer}</div>
{view}</section>
<section><div id="plots">{no_plots}</div></section>
<section><h2>Results</h2><div class="tables">
{tables}</div></section>
<section><h2>The case, as it was understood</h2><div class="halves">
<ul>
{description}</ul>
<pre>{deck}</pre>
</div></section>
<section><h2>Versions and timings</h2><div class="tables">
{run}</div></section>
</main>
<footer>summary.json has these values in SI and in full.{credits}</footer>
{scripts}</body>
</html>
)";

std::string items(std::vector<std::string>::const_iterator first, std::vector<std::string>::const_iterator last) {
  std::string html;
  for (; first != last; ++first)
    html += fmt::format("<li{}>{}</li>\n", first->rfind("  ", 0) == 0 ? " class=\"inner\"" : "", xml_text(*first));
  return html;
}

std::string answer_of(const Context& context, const Results& results) {
  const std::vector<std::string>& story = results.story;
  const auto is_present = [](const Defect& defect) { return defect.is_present; };
  const bool is_bad = !results.converged || std::any_of(results.defects.begin(), results.defects.end(), is_present);
  std::string html = fmt::format("<h1{}>{}</h1>\n", is_bad ? " class=\"bad\"" : "",
                                 xml_text(story.empty() ? "The run has ended." : story.front()));
  if (!context.warnings.empty())
    html += "<ul id=\"warnings\">\n" + items(context.warnings.begin(), context.warnings.end()) + "</ul>\n";
  if (story.size() > 1) html += "<ul id=\"story\">\n" + items(story.begin() + 1, story.end()) + "</ul>\n";
  return html;
}

std::string html_of(const TextTable& table) {
  std::string html = "<div><table>";
  if (table.name != "run")
    html += "<caption>" + xml_text(table.name.empty() ? "Overall" : heading_of(table.name)) + "</caption>\n";
  if (!table.head.empty()) html += "<tr><td></td>";
  for (const std::string& name : table.head) html += fmt::format("<th scope=\"col\">{}</th>", xml_text(name));
  if (!table.head.empty()) html += "</tr>\n";
  for (const std::vector<std::string>& row : table.rows) {
    html += fmt::format("<tr><th scope=\"row\">{}</th>", xml_text(row.front()));
    for (std::size_t k = 1; k < row.size(); ++k) html += fmt::format("<td>{}</td>", xml_text(row[k]));
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string preformatted(const std::string& text) {
  std::istringstream lines(text);
  std::string html;
  for (std::string line; std::getline(lines, line);) html.append(xml_text(line)).append("\n");
  return html;
}

Json json_of(const Plot& plot) {
  const auto rounded = [](std::vector<double> values) {
    std::transform(values.begin(), values.end(), values.begin(), to_seven_digits);
    return values;
  };
  constexpr std::array styles{"line", "dots", "bars"};
  Json all = Json::array();
  for (const Plot::Series& series : plot.series)
    all.push_back({{"name", io::valid_utf8(series.name)},
                   {"style", styles.at(static_cast<std::size_t>(series.style))},
                   {"x", rounded(series.x)},
                   {"y", rounded(series.y)}});
  Json categories = Json::array();
  for (const std::string& name : plot.categories) categories.push_back(io::valid_utf8(name));
  return {{"title", io::valid_utf8(plot.title)},    {"xLabel", io::valid_utf8(plot.x_label)},
          {"yLabel", io::valid_utf8(plot.y_label)}, {"series", std::move(all)},
          {"categories", std::move(categories)},    {"isLogarithmic", plot.is_logarithmic}};
}

// In JSON, a "<" can stand only inside a string, where it may be written so that no tag can begin.
std::string data_script(const char* id, const std::string& json) {
  std::string html = fmt::format(R"(<script type="application/json" id="{}">)", id);
  for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
    end = json.find('<', start);
    html.append(json, start, end - start).append(end == std::string::npos ? "" : "\\u003c");
  }
  return html + "</script>\n";
}

std::string scripts_of(const Context& context, const Results& results, const io::ThinnedHistory& history,
                       const Assets& assets) {
  std::string html;
  if (!assets.three.empty() && !context.scene.empty())
    html += data_script("scene-data", context.scene) + fmt::format("<script>\n{}</script>\n", assets.three);
  if (!assets.chart.empty()) {
    Json plots = Json::array();
    for (const Plot& plot : results.plots) plots.push_back(json_of(plot));
    for (const Plot& plot : plots_of(history)) plots.push_back(json_of(plot));
    html += data_script("plot-data", plots.dump()) + fmt::format("<script>\n{}</script>\n", assets.chart);
  }
  return html + fmt::format("<script>\n\"use strict\";\n{}</script>\n", assets.script);
}

std::string lack_of(const char* what, const char* library, const char* package) {
  return fmt::format(
      "<p class=\"lack\">This page has no {}, since Sprue was built without {}. Install Debian's {}, and build Sprue "
      "again.</p>",
      what, library, package);
}

std::string view_of(const Context& context, const Assets& assets) {
  if (context.scene.empty()) return "";
  return fmt::format("<div id=\"part\">{}</div>\n",
                     assets.three.empty() ? lack_of("3D view", "three.js", "libjs-three")
                                          : "<noscript><p class=\"lack\">The view and the plots need scripts. Save "
                                            "this page, and open it in a browser.</p></noscript>");
}

std::string credits_of(const Assets& assets) {
  return fmt::format("{}{}", assets.three.empty() ? "" : " Views by three.js, © the three.js authors (MIT licence).",
                     assets.chart.empty() ? "" : " Plots by Chart.js, © the Chart.js contributors (MIT licence).");
}

}  // namespace

std::string page_of(const Context& context, const Results& results, const io::ThinnedHistory& history,
                    const Assets& assets) {
  std::string tables;
  std::string run;
  for (const TextTable& table : tables_of(results)) (table.name == "run" ? run : tables) += html_of(table);
  return fmt::format(frame, fmt::arg("title", xml_text(context.title)), fmt::arg("style", assets.style),
                     fmt::arg("answer", answer_of(context, results)), fmt::arg("view", view_of(context, assets)),
                     fmt::arg("no_plots", assets.chart.empty() ? lack_of("plots", "Chart.js", "libjs-chart.js") : ""),
                     fmt::arg("tables", tables),
                     fmt::arg("description", items(context.description.begin(), context.description.end())),
                     fmt::arg("deck", preformatted(context.deck)), fmt::arg("run", run),
                     fmt::arg("credits", credits_of(assets)),
                     fmt::arg("scripts", scripts_of(context, results, history, assets)));
}

}  // namespace sprue::report
