#include <algorithm>
#include <cmath>

#include "domain/table_layout.hpp"
#include "emit/labels.hpp"
#include "emit/report/axis.hpp"
#include "emit/report/sections.hpp"
#include "emit/summary.hpp"
#include "support/plural.hpp"

namespace xieta::report {
namespace {

/// Writes values with decimals that suit the verdict's own and its rival's.
class Figures {
 public:
  explicit Figures(const Findings& findings) : verdict_(findings.verdict) {}

  std::string total(double value) const { return shown_as(&Worth::total, value); }
  std::string rate(double value) const { return shown_as(&Worth::rate, value); }
  std::string interval(const Estimate& estimate) const {
    return fmt::format("{} to {}", rate(estimate.low), rate(estimate.high));
  }
  Html with_interval(const Estimate& estimate) const {
    if (estimate.low == estimate.high) return text(rate(estimate.value));
    return html("{}<br><small>{}</small>", rate(estimate.value), interval(estimate));
  }

 private:
  std::string shown_as(Estimate Worth::*part, double value) const {
    const double largest = std::max(std::abs((verdict_.value.*part).value),
                                    std::abs((verdict_.rivals.back().value.*part).value));
    return figure(value, largest, digits_for(verdict_, part) + 1);
  }

  const Verdict& verdict_;
};

Html tile(std::string_view label, std::string_view figure, std::string_view first,
          std::string_view second) {
  return html("<div class=\"tile\"><small>{}</small><b>{}</b><small>{}<br>{}</small></div>\n",
              label, figure, first, second);
}

constexpr double plot_width = 280;

/// One row of a forest plot.
Html whiskers(const Estimate& estimate, const Axis& x, std::string_view colour) {
  Html grid;
  for (const double tick : x.ticks(6)) grid += html("M{:.1f} -7V41", x(tick));
  return html(
      R"(<svg width="{0}" height="34"><path class="grid" d="{1}"/><g color="{2}">)"
      R"(<path d="M{3:.1f} 12v10m0 -5H{4:.1f}m0 -5v10" stroke="currentColor" stroke-width="2"/>)"
      R"(<circle cx="{5:.1f}" cy="17" r="5.5" fill="#fff" stroke="currentColor"/>)"
      R"(<circle cx="{6:.1f}" cy="17" r="4" fill="currentColor"/></g></svg>)",
      plot_width, grid, colour, x(estimate.low), x(estimate.high), x(estimate.predicted),
      x(estimate.value));
}

Html size_chart(const Findings& findings) {
  constexpr double left = 56, right = 880, top = 16, bottom = 190;
  const Design& design = findings.design();
  std::vector<double> sizes, values;
  for (const auto& [states, value] : design.sizes) {
    sizes.push_back(std::log(states));
    values.push_back(value);
  }
  const Axis x(sizes, left, right), y(values, bottom, top);
  Html marks, line, dots;
  for (const double tick : y.ticks(5)) {
    marks += html(R"(<path class="grid" d="M{} {:.1f}H{}"/><text x="24" y="{:.1f}">{:g}</text>)",
                  left, y(tick), right, y(tick) + 4, tick);
  }
  const double chosen = x(std::log(design.controller.size()));
  double labelled = -HUGE_VAL;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const std::size_t states = design.sizes[i].states;
    const double across = x(sizes[i]);
    const bool is_chosen = states == design.controller.size();
    line += html("{:.1f},{:.1f} ", across, y(values[i]));
    dots += html(R"svg(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="var(--blue)"/>)svg", across,
                 y(values[i]), is_chosen ? 6 : 3);
    if (!is_chosen && std::min(across - labelled, std::abs(across - chosen)) < 56) continue;
    labelled = across;
    dots += html(R"(<text class="halo{0}" x="{1:.1f}" y="{2:.1f}">{3}</text>)"
                 R"(<text class="{0}" x="{1:.1f}" y="210">{4}</text>)"
                 R"(<text x="{1:.1f}" y="226">{5}</text>)",
                 is_chosen ? " strong" : "", across, y(values[i]) - 11,
                 Figures(findings).total(design.sizes[i].value), grouped(states),
                 grouped(table_bytes(states, design.controller.symbols)));
  }
  return html(R"svg(<svg viewBox="0 0 880 232" role="img" aria-label="Value against size">{}
<polyline points="{}" fill="none" stroke="var(--blue)" stroke-width="1.5"/>{}
<text x="24" y="210">states</text><text x="24" y="226">bytes</text></svg>
)svg",
              marks, line, dots);
}

}  // namespace

Html headline(const Findings& findings) {
  const Verdict& verdict = findings.verdict;
  const Controller& controller = findings.design().controller;
  const Figures figures(findings);
  const Rival& rival = verdict.rivals.back();
  const std::string basis = basis_label(verdict.basis);
  const auto interval = [&](const Estimate& estimate) {
    return estimate.low == estimate.high ? "no interval" : "95%: " + figures.interval(estimate);
  };
  const Tone tone = verdict.advice == Verdict::ship   ? Tone::good
                    : verdict.advice == Verdict::keep ? Tone::bad
                                                      : Tone::doubtful;
  Html further_doubts;
  for (std::size_t i = 1; i < verdict.doubts.size(); ++i) {
    further_doubts += html("<p>Also, {}</p>\n", described(verdict.doubts[i], findings));
  }
  return banner(tone, sentence(findings)) + further_doubts +
         html(
             "<div class=\"tiles\">{}{}{}{}</div>\n",
             tile("Reward " + rate_unit(findings), figures.rate(verdict.value.rate.value),
                  interval(verdict.value.rate), rate_span(findings)),
             tile(rival.kind == Rival::fixed ? "Gain over the best fixed input"
                                             : "Gain over " + rival_name(rival, controller.symbols),
                  figures.rate(rival.gain.rate.value), interval(rival.gain.rate), basis),
             tile("Discounted reward", figures.total(verdict.value.total.value),
                  fmt::format("at discount {:.9g}", findings.discount()), basis),
             tile("Controller", counted(controller.size(), "state"),
                  counted(table_bytes(controller), "byte") + " of table",
                  controller.is_randomised()    ? "randomised"
                  : findings.design().open_loop ? "open loop"
                                                : "closed loop"));
}

Html gaps_section(const Findings& findings) {
  const Symbols& symbols = findings.model().symbols;
  Rows rows;
  for (const auto& [history, input, tries] : findings.verdict.gaps) {
    rows.push_back(
        {code(legible(symbols.inputs[input])),
         history.empty() ? html("<small>the start</small>") : code(listed(history, symbols)),
         text(grouped(tries))});
  }
  if (rows.empty()) return {};
  return section("What to log next", table({"Input", "After", ">Tries so far"}, rows));
}

Html rivals_section(const Findings& findings) {
  const Verdict& verdict = findings.verdict;
  const Figures figures(findings);
  std::vector<double> extent;
  const auto include = [&](const Worth& worth) {
    const auto [predicted, value, low, high] = worth.rate;
    extent.insert(extent.end(), {predicted, value, low, high});
  };
  include(verdict.value);
  for (const Rival& rival : verdict.rivals) include(rival.value);
  const Axis x(extent, 0, plot_width);

  Rows rows;
  const auto add = [&](const Html& name, const Worth& value, const char* colour, const Html& gain) {
    rows.push_back({name, whiskers(value.rate, x, colour), figures.with_interval(value.rate),
                    text(figures.rate(value.rate.predicted)),
                    text(figures.total(value.total.value)), gain});
  };
  add(html("<b>this controller</b>"), verdict.value, "var(--blue)", {});
  for (auto rival = verdict.rivals.rbegin(); rival != verdict.rivals.rend(); ++rival) {
    add(text(legible(rival_name(*rival, findings.model().symbols), 36)), rival->value,
        "var(--soft)", figures.with_interval(rival->gain.rate));
  }
  Html ticks;
  for (const double tick : x.ticks(6)) {
    ticks += html(R"(<text x="{:.1f}" y="12">{:g}</text>)", x(tick), tick);
  }
  rows.push_back(
      {{}, html(R"(<svg width="{}" height="14">{}</svg>)", plot_width, ticks), {}, {}, {}, {}});
  const std::string key =
      verdict.basis == Basis::model
          ? "The model was given, so every figure is predicted by it."
          : fmt::format(
                "● {}, with its 95% interval; ○ predicted by the model, which flatters its "
                "own controller.",
                basis_label(verdict.basis));
  return section("Against the rivals",
                 html("<p>{}</p>\n", key) + table({"", "", ">Reward " + rate_unit(findings),
                                                   ">Predicted", ">Discounted", ">Gain over it"},
                                                  rows));
}

Html devices_section(const Findings& findings) {
  constexpr std::size_t most_devices = 256;
  const Verdict& verdict = findings.verdict;
  std::vector<std::size_t> order = worst_devices_first(verdict);
  if (order.empty()) return {};
  order.resize(std::min(order.size(), most_devices));
  std::vector<std::string> headings{"Device", ">Logged steps", ">Reward " + rate_unit(findings)};
  for (const BudgetRule& budget : findings.problem.budgets)
    headings.push_back(fmt::format(">Spends, of {:g}", budget.limit));
  Rows rows;
  for (const std::size_t d : order) {
    const Device& device = findings.ensemble.origin.devices[d];
    auto& row =
        rows.emplace_back(Rows::value_type{code(legible(device.name)), text(grouped(device.steps)),
                                           text(Figures(findings).rate(verdict.devices[d].rate))});
    for (const double spent : verdict.devices[d].spent) row.push_back(html("{:.4g}", spent));
  }
  const std::string part =
      order.size() < verdict.devices.size()
          ? fmt::format(" These are the {} worst; --summary has all.", order.size())
          : "";
  return section("Devices",
                 html("<p>What the model predicts for each device, in the states that it was "
                      "logged in. The worst come first.{}</p>\n{}",
                      part, table(headings, rows)));
}

Html sizes_section(const Findings& findings) {
  if (findings.design().sizes.size() < 2) return {};
  return section(
      "Value against size",
      html("<p>Discounted reward of the best controller found at each size, predicted by "
           "the model. The large dot is the one chosen.</p>\n") +
          size_chart(findings));
}

}  // namespace xieta::report
