#include "learn/learn.hpp"

#include <fmt/core.h>

#include <cmath>

#include "learn/held_out.hpp"
#include "learn/selection.hpp"
#include "learn/stages.hpp"
#include "support/plural.hpp"

namespace xieta {
namespace {

// Budgets are for the rounds after the first, and were set for a run of about two seconds on 10,000
// steps.
constexpr double budget_per_root_step = 2e8;
constexpr double merging_budget = 4e8;
constexpr std::size_t steps_to_race_merging = 15'000;

/// The outcome of a race.
struct Choice {
  std::vector<Fitted> components;
  Selection selection;
  std::vector<Method> methods;  ///< By component.
};

bool can_hold_out(const Traces& traces, const LearnOptions& options) {
  constexpr std::size_t fewest_steps = 40, more_per_delay = 10;
  return traces.length() >= fewest_steps + more_per_delay * options.window.delay.value_or(0);
}

Choice only(Learned learned) {
  Choice choice{.selection = {learned.learner, learned.description, learned.figures}};
  choice.components.push_back(std::move(learned.fitted));
  return choice;
}

/// The members, and the best finisher of each other method.
std::vector<Selection::Contender> contenders_of(const std::vector<Finisher>& finishers,
                                                const std::vector<Member>& members) {
  std::vector<Selection::Contender> contenders;
  std::map<std::size_t, bool> listed;
  for (const Finisher& finisher : finishers) {
    const auto member = std::ranges::find(members, &finisher, &Member::finisher);
    if (std::exchange(listed[finisher.method], true) && member == members.end()) continue;
    contenders.push_back({finisher.fit.learned.learner, finisher.fit.learned.description,
                          finisher.excess_loss, member == members.end() ? 0 : member->weight});
  }
  return contenders;
}

Choice refitted(const std::vector<Member>& members, const Traces& traces, const Workers& workers) {
  std::vector<Learned> fits =
      workers.map("fitting the whole log", members.size(), [&](std::size_t i) {
        Learned learned = members[i].finisher->fit.refit(traces);
        learned.fitted.weight = members[i].weight;
        return learned;
      });
  Choice choice = only(std::move(fits.front()));
  if (members.size() == 1) return choice;
  for (Learned& other : std::span(fits).subspan(1)) {
    choice.components.push_back(std::move(other.fitted));
  }
  choice.selection.description += ", mixed with " + counted(members.size() - 1, "close rival");
  choice.selection.figures["members"] = members.size();
  return choice;
}

Choice best_supported(const Traces& traces, const LearnOptions& options, const Workers& workers) {
  if (options.learner == Learner::window) return only(learn_window(traces, options.window));
  const bool merging = options.learner == Learner::merge;
  const Traces part = sample(traces, merging ? steps_to_race_merging : steps_to_race);
  const std::vector<Method> methods = methods_for(part, options);
  if (!can_hold_out(part, options)) return only(methods.back()(traces, options.seed).learned);

  const std::size_t steps = part.length();
  const double budget = merging ? merging_budget : budget_per_root_step * std::sqrt(steps);
  const std::vector<Finisher> finishers = race(methods, part, budget, options.seed, workers);
  const std::vector<Member> members = merging || options.tracked_only
                                          ? std::vector<Member>{{&finishers.front(), 1}}
                                          : choose_members(finishers, steps);
  const Finisher& chosen = *members.front().finisher;
  Choice choice = refitted(members, traces, workers);
  choice.selection.contenders = contenders_of(finishers, members);
  choice.selection.reason = fmt::format("from {} by how well they predict held-out steps: {}{}",
                                        methods.size(), standings(finishers, chosen, steps),
                                        &chosen == &finishers.front() ? "" : ", and simpler");
  for (const Member& member : members) choice.methods.push_back(methods[member.finisher->method]);
  return choice;
}

std::vector<Fitted> measured(std::vector<Fitted> models, const Log& log, const Workers& workers) {
  workers.run("measuring", log.measurements.empty() ? 0 : models.size(),
              [&](std::size_t i) { add_means(models[i], log.traces, log); });
  return models;
}

}  // namespace

bool is_free_race(const LearnOptions& options) {
  return options.learner == Learner::automatic && !options.tracked_only;
}

Ensemble learn(const Log& log, const LearnOptions& options, const Workers& workers) {
  Choice choice = best_supported(log.traces, options, workers);
  Ensemble ensemble{log.traces.symbols, log.coding};
  ensemble.components = measured(std::move(choice.components), log, workers);
  ensemble.selection = std::move(choice.selection);
  ensemble.origin = origin_of(log.traces, /*find_avoided=*/!options.window.history);
  if (!options.resample || !can_hold_out(log.traces, options)) return ensemble;

  if (!is_free_race(options)) {
    const LearnOptions free{.window = {.delay = options.window.delay}, .seed = options.seed};
    choice = best_supported(log.traces, free, workers);
    ensemble.reference = measured(std::move(choice.components), log, workers);
  }
  ensemble.replicates = half_sample_replicates(log, choice.methods, options.seed, workers);
  return ensemble;
}

}  // namespace xieta
