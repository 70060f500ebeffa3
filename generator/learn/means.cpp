#include "learn/stages.hpp"

#include <absl/container/flat_hash_map.h>

#include <cmath>

#include "markov/replay.hpp"
#include "support/moments.hpp"

namespace xieta {
namespace {

/// Means by (input, output). All are 0 at first.
class StepMeans {
 public:
  explicit StepMeans(const Symbols& symbols) : outputs_(symbols.outputs.size()) {}

  void add(Step step, double value) {
    Moments &own = by_step_[number(step)], &shared = by_output_[step.output];
    if (std::isnan(value)) return;
    for (Moments* moments : {&own, &shared, &overall_}) moments->add(value);
  }
  std::size_t number(Step step) const { return step.input * outputs_ + step.output; }
  double operator()(Step step) const {
    if (const auto own = by_step_.find(number(step)); own != by_step_.end())
      return own->second.mean;
    const auto shared = by_output_.find(step.output);
    return (shared == by_output_.end() ? overall_ : shared->second).mean;
  }

  /// Whether the log shows the step, but never with a value.
  bool is_blank(Step step) const {
    return by_step_.contains(number(step)) && by_step_.at(number(step)).count == 0;
  }

 private:
  std::size_t outputs_;
  absl::flat_hash_map<std::size_t, Moments> by_step_, by_output_;
  Moments overall_;
};

/// Calls visit(the plain step as sent, the step as it arrives, its value).
void for_each_value(const Traces& part, const Refinement& fine, std::size_t delay,
                    const std::vector<double>& values, const auto& visit) {
  for (const auto& [events, from_reset] : part.runs) {
    for (std::size_t t = from_reset ? 0 : delay; t < events.size(); ++t) {
      visit(fine.plain(part.steps[events[t]]), arriving_step(part, events, t, delay),
            values[part.place(events[t])]);
    }
  }
}

/// Moves the means of one step's branches towards their own, by n τ² / (n τ² + σ²). One-way
/// analysis of variance gives τ², the variance between branches, and σ², that within one.
void tell_apart(const std::vector<std::size_t>& branches, const std::vector<Moments>& moments,
                std::vector<double>& means) {
  double groups = 0, count = 0, squared_counts = 0, sum = 0, within = 0, between = 0;
  for (const std::size_t b : branches) {
    groups += moments[b].count > 0 ? 1 : 0;
    count += moments[b].count;
    squared_counts += moments[b].count * moments[b].count;
    sum += moments[b].count * moments[b].mean;
    within += moments[b].scatter;
  }
  if (groups < 2 || count == groups) return;
  for (const std::size_t b : branches) {
    between += moments[b].count * std::pow(moments[b].mean - sum / count, 2);
  }
  const double noise = within / (count - groups);
  const double spread = (between - (groups - 1) * noise) / (count - squared_counts / count);
  if (spread <= 0) return;
  for (const std::size_t b : branches) {
    const double signal = moments[b].count * spread;
    if (signal > 0) means[b] = std::lerp(means[b], moments[b].mean, signal / (signal + noise));
  }
}

/// `sent` is the part of each value that the input which is sent explains.
std::vector<double> branch_means(const Fitted& fitted, const Traces& part, const Refinement& fine,
                                 const std::vector<double>& values, const StepMeans& sent,
                                 const StepMeans& arriving) {
  const Model& model = fitted.model;
  std::vector<double> means;
  std::map<std::size_t, std::vector<std::size_t>> branches_of;  // by step
  for (const auto& [state, input, row] : model.all_rows()) {
    for (const Branch& branch : row) {
      branches_of[arriving.number({input, branch.output})].push_back(means.size());
      means.push_back(arriving({input, branch.output}));
    }
  }
  if (!is_tracked(model)) return means;

  std::vector<Moments> moments(means.size());
  replay(model, fitted.delay, part, [&](const Replayed& seen) {
    const Event& event = seen.run.back();
    const Branch* taken =
        branch_for(model.row(seen.before.front().state, seen.step.input), seen.step.output);
    const double value = values[part.place(event)] - sent(fine.plain(part.steps[event]));
    if (!taken || seen.is_guess || seen.before.size() > 1 || std::isnan(value)) return;
    moments[model.place(*taken)].add(value);
  });
  for (const auto& [step, branches] : branches_of) tell_apart(branches, moments, means);
  return means;
}

}  // namespace

void add_means(Fitted& fitted, const Traces& part, const Refinement& fine) {
  const Symbols& plain = fine.log.traces.symbols;
  // Backfitting: each part is fitted to what the other leaves, for a rule's inputs are correlated.
  constexpr int backfitting_rounds = 10;
  for (const auto& [column, values] : fine.log.measurements) {
    StepMeans sent(plain), arriving(part.symbols);
    for (int round = 0; round < (fitted.delay > 0 ? backfitting_rounds : 1); ++round) {
      if (fitted.delay > 0) {
        sent = StepMeans(plain);
        for_each_value(part, fine, fitted.delay, values, [&](Step own, Step cause, double value) {
          sent.add(own, value - arriving(cause));
        });
      }
      arriving = StepMeans(part.symbols);
      for_each_value(part, fine, fitted.delay, values, [&](Step own, Step cause, double value) {
        arriving.add(cause, value - sent(own));
      });
    }
    fitted.means[column] = branch_means(fitted, part, fine, values, sent, arriving);
    for (Input input : ids<Input>(fitted.delay > 0 ? plain.inputs.size() : 0)) {
      for (Output output : plain.outputs.all()) {
        fitted.sent_means[column].push_back(sent.is_blank({input, output}) ? NAN
                                                                           : sent({input, output}));
      }
    }
  }
}

Fitted in_plain_symbols(Fitted fitted, const Traces& part, const Refinement& fine) {
  add_means(fitted, part, fine);
  return coarsened(std::move(fitted), fine);
}

}  // namespace xieta
