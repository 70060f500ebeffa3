#include <cmath>

#include "emit/labels.hpp"
#include "emit/report/axis.hpp"
#include "emit/report/html.hpp"
#include "emit/report/report.hpp"

namespace xieta::report {
namespace {

constexpr std::size_t most_listed = 50;

Html chart(const Drift& drift, double steps) {
  constexpr double left = 40, right = 880, top = 8, bottom = 230;
  const Axis x({1, steps}, left, right), y({0, Drift::highest}, bottom, top);
  Html marks, line;
  for (std::size_t i = 0; i < std::min(drift.stretches.size(), drift.chart.size()); ++i) {
    const auto [first, last] = drift.stretches[i];
    marks += html(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="{}" fill="#fcebea"/>)",
                  x(first + 1), top, std::max(x(last) - x(first), 2.0), bottom - top);
  }
  for (const double tick : x.ticks(8)) {
    if (tick < 0 || tick != std::floor(tick)) continue;
    marks += html(R"(<text x="{:.1f}" y="{}">{}</text>)", x(tick), bottom + 16, grouped(tick));
  }
  for (const double tick : y.ticks(5)) {
    marks += html(R"(<path class="grid" d="M{} {:.1f}H{}"/><text x="20" y="{:.1f}">{:g}</text>)",
                  left, y(tick), right, y(tick) + 4, tick);
  }
  for (std::size_t i = 0; i < drift.chart.size(); ++i) {
    line +=
        html("{:.1f},{:.1f} ", x((i + 0.5) * steps / drift.chart.size() + 0.5), y(drift.chart[i]));
  }
  return html(R"svg(<svg viewBox="0 0 880 268" role="img" aria-label="Control chart">{0}
<polyline points="{1}" fill="none" stroke="var(--blue)" stroke-width="1.5" stroke-linejoin="round"/>
<path d="M{2} {3:.1f}H{4}" stroke="var(--bad)" stroke-dasharray="6 4"/>
<text class="halo" x="58" y="{5:.1f}" style="fill:var(--bad)">limit</text>
<text x="460" y="265">step of the log</text></svg>
)svg",
              marks, line, left, y(1), right, y(1) - 6);
}

Html excesses(const Checkup& checkup) {
  const auto& [inputs, outputs] = checkup.model.symbols;
  Rows rows;
  for (const Excess& excess : checkup.drift.excesses) {
    rows.push_back(
        {code(legible(inputs[excess.step.input])), code(legible(outputs[excess.step.output])),
         text(situation(excess, checkup.model)), text(described(excess.stretch, checkup.log)),
         text(grouped(excess.tries)), share_bar(excess.expected / excess.tries),
         share_bar(1.0 * excess.seen / excess.tries)});
  }
  return html("<p>The answers that most clearly came too often.</p>") +
         table({"Input", "Answer", "Situation", "When", ">Tries", ">Predicted", ">Seen"}, rows);
}

template <class Item>
Html list(const std::vector<Item>& items, const Traces& log) {
  Html lines;
  for (std::size_t i = 0; i < std::min(items.size(), most_listed); ++i) {
    lines += html("<li>{}</li>\n", described(items[i], log));
  }
  if (items.size() > most_listed) lines += html("<li>and {} more</li>", items.size() - most_listed);
  return html("<ul>{}</ul>\n", lines);
}

}  // namespace

std::string control_chart(const Checkup& checkup) {
  const auto& [model, log, false_alarms, novelties, drift, shifts] = checkup;
  Html body = banner(checkup.fits() ? Tone::good : Tone::bad, sentence(checkup));
  body += section(
      "Evidence of a change",
      html("<p>The line rises while some answer comes more often than the model allows, given how "
           "much it was learned from, and sinks slowly afterwards. A plant that the model "
           "describes passes the limit, anywhere "
           "in these {} steps, with a chance of at most {:g}%.</p>\n{}",
           grouped(log.length()), 100 * false_alarms, chart(drift, log.length())));
  if (!novelties.empty()) body += section("New symbols", list(novelties, log));
  if (!shifts.empty()) body += section("Measured columns", list(shifts, log));
  if (!drift.stretches.empty()) {
    body += section("Where", list(drift.stretches, log)) + section("What", excesses(checkup));
  }
  return page("A fresh log against the model", body);
}

}  // namespace xieta::report
