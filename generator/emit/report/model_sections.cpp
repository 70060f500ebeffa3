#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "domain/untried.hpp"
#include "emit/labels.hpp"
#include "emit/report/sections.hpp"
#include "support/matrix.hpp"
#include "support/plural.hpp"

namespace xieta::report {
namespace {

constexpr std::size_t most_contenders = 6;
constexpr std::size_t most_branches = 48;
constexpr std::size_t most_inputs = 24;
constexpr std::size_t most_outputs = 8;

Html contenders_table(const std::vector<Selection::Contender>& contenders) {
  if (contenders.empty()) return {};
  std::set<std::string> learners;
  Rows rows;
  for (const Selection::Contender& contender : contenders) {
    const bool leads_its_kind = learners.insert(contender.learner).second;
    if (rows.size() >= most_contenders && contender.weight == 0 && !leads_its_kind) continue;
    rows.push_back({text(contender.learner), text(contender.description),
                    html("{:.2f}%", 100 * std::expm1(contender.excess_loss)),
                    contender.weight > 0 ? share_bar(contender.weight) : Html()});
  }
  return html(
             "<h3>How it was chosen</h3>\n<p>The settings that best predicted held-out steps, how "
             "much less likely each found a step, and its weight in the model.</p>\n") +
         table({"Learner", "Model", ">Behind", ">Weight"}, rows);
}

Html branches_table(const Model& model) {
  if (model.branches.size() > most_branches) {
    return html(
        "<p>Its {} transitions are too many to list; <code>xieta export</code> writes "
        "those of a saved model.</p>\n",
        grouped(model.branches.size()));
  }
  Rows rows;
  for (const auto& [state, input, row] : model.all_rows()) {
    if (row.empty()) continue;
    Html outcomes;
    for (const Branch& branch : row) {
      outcomes +=
          html("{}{} {} → {}", outcomes.markup.empty() ? "" : ";  ", percent(branch.probability),
               code(legible(model.symbols.outputs[branch.output])),
               code(legible(model.name(branch.next))));
    }
    const double evidence = evidence_of(row);
    rows.push_back({code(legible(model.name(state))), code(legible(model.symbols.inputs[input])),
                    outcomes, text(evidence > 0 ? grouped(evidence) : "")});
  }
  return html("<h3>What it predicts</h3>\n") +
         table({"State", "Input", "Answer and next state", ">Evidence"}, rows);
}

/// The places of the `most` least or greatest totals, in their own order.
template <class Order>
std::vector<std::size_t> foremost(const std::vector<double>& totals, std::size_t most,
                                  Order order) {
  std::vector<std::size_t> places(totals.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, order, [&](std::size_t place) { return totals[place]; });
  places.resize(std::min(most, places.size()));
  std::ranges::sort(places);
  return places;
}

Html counts_table(const Ensemble& ensemble) {
  const auto& [inputs, outputs] = ensemble.symbols;
  Matrix<double> counts(inputs.size(), outputs.size());
  std::vector<double> sent(inputs.size()), heard(outputs.size());
  for (const auto& [step, count, avoided, ends] : ensemble.origin.steps) {
    counts[step.input][step.output] += count;
    sent[step.input] += count;
    heard[step.output] += count;
  }
  const auto columns = foremost(heard, most_outputs, std::greater());
  std::vector<std::string> headings{"Input", ">Tries"};
  for (const std::size_t y : columns) headings.push_back('>' + legible(outputs[Output(y)], 12));
  Rows rows;
  for (const std::size_t x : foremost(sent, most_inputs, std::less())) {
    auto& row = rows.emplace_back(
        Rows::value_type{code(legible(inputs[Input(x)])), text(grouped(sent[x]))});
    for (const std::size_t y : columns) {
      row.push_back(
          html(R"svg(<span class="heat" style="background:rgba(31,95,191,{:.2f})">{}</span>)svg",
               0.35 * counts[x][y] / std::max(sent[x], 1.0), grouped(counts[x][y])));
    }
  }
  const bool whole = rows.size() == inputs.size() && columns.size() == outputs.size();
  return html("<p>How often each input got each answer{}.</p>\n",
              whole ? ""
                    : fmt::format(", for the {} least tried of {} and the {} commonest of {}",
                                  rows.size(), counted(inputs.size(), "input"), columns.size(),
                                  counted(outputs.size(), "output"))) +
         table(headings, rows);
}

Html bins_tables(const Ensemble& ensemble) {
  constexpr std::size_t most_bins = 64;
  std::vector<double> sent(ensemble.symbols.inputs.size()), heard(ensemble.symbols.outputs.size());
  for (const StepCount& entry : ensemble.origin.steps) {
    sent[entry.step.input] += entry.count;
    heard[entry.step.output] += entry.count;
  }
  Html tables;
  const auto add = [&](const std::vector<Field>& fields, const std::vector<double>& by_symbol) {
    for (std::size_t f = 0; f < fields.size(); ++f) {
      if (!fields[f].bins) continue;
      const std::vector<double> counts = value_counts(fields, f, by_symbol);
      const std::vector<std::string> ranges = bin_names(*fields[f].bins);
      Rows rows;
      for (const std::size_t bin : foremost(counts, most_bins, std::less())) {
        const std::string& name = fields[f].values[bin];
        rows.push_back({code(legible(name)),
                        text(bin < ranges.size() && ranges[bin] != name ? ranges[bin] : ""),
                        text(grouped(counts[bin])),
                        share_bar(counts[bin] / ensemble.origin.length())});
      }
      tables += html("<h3>Steps in each bin of {}</h3>\n", legible(fields[f].column)) +
                table({"Bin", "Readings", ">Steps", ">Share"}, rows);
    }
  };
  add(ensemble.coding.input, sent);
  add(ensemble.coding.output, heard);
  return tables;
}

}  // namespace

Html model_section(const Findings& findings) {
  const Selection learned = findings.ensemble.selection.value_or(Selection());
  const Model& model = findings.model();
  Html facts = fact("Source", findings.ensemble.selection
                                  ? html("{} learner, {}", learned.learner, learned.description)
                                  : text("given"));
  if (!learned.reason.empty()) facts += fact("Chosen", text(learned.reason));
  facts += fact("Size",
                html("{}{}, {}, {}", counted(model.size(), "state"),
                     model.fallback.empty() ? "" : " (with those that stand in when less is known)",
                     counted(model.symbols.inputs.size(), "input"),
                     counted(model.symbols.outputs.size(), "output")));
  facts += fact("Its state", text(is_tracked(model) ? "follows from the inputs and answers so far"
                                                    : "is hidden, and can only be guessed"));
  return section("The model", html("<dl>{}</dl>\n{}{}", facts, branches_table(model),
                                   contenders_table(learned.contenders)));
}

Html coverage_section(const Findings& findings) {
  const Model& model = findings.model();
  const std::vector<Situation> all = situations(model);
  if (all.empty()) return {};
  std::size_t untried = 0;
  for (const Situation& situation : all) untried += situation.untried.size();

  Html facts, counts;
  if (const Origin& log = findings.ensemble.origin; !log.steps.empty()) {
    facts += fact("Log", html("{} steps in {}", grouped(log.length()),
                              counted(log.runs, log.episodes > 0 ? "run" : "unbroken run")));
    counts = counts_table(findings.ensemble) + bins_tables(findings.ensemble);
  }
  facts += fact("Never tried", html("{} of {} (situation, input) pairs{}", grouped(untried),
                                    grouped(all.size() * model.symbols.inputs.size()),
                                    untried > 0 ? "; --untried lists them" : ""));
  return section("Coverage of the log", html("<dl>{}</dl>\n{}", facts, counts));
}

}  // namespace xieta::report
