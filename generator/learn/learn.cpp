#include "learn/learn.hpp"

#include <fmt/core.h>

#include <cmath>

#include "domain/error.hpp"
#include "learn/choices.hpp"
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
  std::vector<Method> methods;                  ///< By component.
  std::function<Learned(const Traces&)> refit;  ///< Of the first, if there was a race.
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
  choice.refit = chosen.fit.refit;
  for (const Member& member : members) choice.methods.push_back(methods[member.finisher->method]);
  return choice;
}

/// The winners of a race on a log's finer symbols, in the plant's own.
struct Account {
  Refinement fine;
  Choice choice;
  bool drawn_only = false;
};

/// Finer symbols may make the state hidden, so they are left out where a tracked model is wanted.
bool may_be_hidden(const LearnOptions& options) {
  return !options.tracked_only &&
         (options.learner == Learner::automatic || options.learner == Learner::hidden);
}

Account account_of(const Log& log, const LearnOptions& options, const Workers& workers) {
  Account account{Refinement(log)};
  const auto choose = [&] {
    account.choice = best_supported(account.fine.traces, options, workers);
    std::vector<Fitted>& models = account.choice.components;
    workers.run("measuring", models.size(), [&](std::size_t i) {
      models[i] = in_plain_symbols(std::move(models[i]), account.fine.traces, account.fine);
    });
  };
  if (may_be_hidden(options)) split_by_levels(account.fine);
  choose();
  account.drawn_only = draws_disagree(log, account.choice.components.front());
  if (account.drawn_only) {
    set_chosen_apart(account.fine);
    choose();
  }
  place_devices(account.choice.components.front(), log);
  return account;
}

/// None if that part is too short for the model's delay, or to be worth a fit.
std::vector<Fitted> fit_to_last_part(const Account& account, const LearnOptions& options) {
  const Traces part = last_part(account.fine.traces, account.fine.log);
  if (!can_hold_out(part, options)) return {};
  try {
    const Traces sampled = sample(part, steps_to_race);
    return {in_plain_symbols(account.choice.refit(sampled).fitted, sampled, account.fine)};
  } catch (const BadInput&) {
    return {};
  }
}

Origin describe_log(const Log& log, const Account& account, const LearnOptions& options) {
  Origin origin = origin_of(log.traces, /*find_avoided=*/!options.window.history);
  describe_episodes(log, origin);
  if (!may_be_hidden(options)) origin.move_chance = 0;
  origin.inputs = account.drawn_only          ? Origin::drawn_only
                  : inputs_are_explained(log) ? Origin::explained
                                              : Origin::unexplained;
  origin.tails = tails_of(log);
  origin.devices = devices_of(log, account.choice.components.front());
  return origin;
}

}  // namespace

bool is_free_race(const LearnOptions& options) {
  return options.learner == Learner::automatic && !options.tracked_only;
}

Ensemble learn(const Log& log, const LearnOptions& options, const Workers& workers) {
  Account account = account_of(log, options, workers);
  Ensemble ensemble{log.traces.symbols, log.coding};
  ensemble.origin = describe_log(log, account, options);
  ensemble.components = std::move(account.choice.components);
  ensemble.selection = std::move(account.choice.selection);
  if (!options.resample || !can_hold_out(log.traces, options)) return ensemble;

  const LearnOptions free{.window = {.delay = options.window.delay}, .seed = options.seed};
  Account of_all = is_free_race(options) ? std::move(account) : account_of(log, free, workers);
  if (!is_free_race(options)) ensemble.reference = std::move(of_all.choice.components);
  ensemble.recent = fit_to_last_part(of_all, options);
  // Chosen steps that agree with the drawn may still be off by as much as the drawn are unsure.
  if (!of_all.drawn_only && mixes_draws_and_choices(log)) set_chosen_apart(of_all.fine);
  ensemble.replicates =
      half_sample_replicates(of_all.fine, of_all.choice.methods, options.seed, workers);
  return ensemble;
}

}  // namespace xieta
