#include "learn/learn.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "learn/avoided.hpp"
#include "learn/held_out.hpp"
#include "learn/methods.hpp"
#include "learn/mixture.hpp"
#include "learn/race.hpp"
#include "support/plural.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_members = 10;
constexpr std::size_t most_branches = 300'000;

struct Member {
  const Finisher* finisher;
  double weight;
};

/// A lead of fewer nats a step than this is chance.
double level_within(std::size_t steps) { return 0.2 / std::sqrt(steps); }

/// Whether nothing in a tracked model rests on a step or two.
bool is_well_evidenced(const Model& model) {
  return std::ranges::none_of(
      model.branches, [](const Branch& b) { return b.evidence < 3 && b.probability > 0.05; });
}

/// The smallest tracked model that predicts about as well as any and has ample evidence. It can be
/// solved exactly and read by people, so nothing is gained by mixing it.
const Finisher* plain_winner(const std::vector<Finisher>& finishers, std::size_t steps) {
  const Finisher* winner = nullptr;
  for (const Finisher& finisher : finishers) {
    const Model& model = finisher.fit.learned.model;
    const bool close = finisher.lag <= finishers.front().lag + level_within(steps);
    if (!close || model.fallback.empty() || !is_well_evidenced(model)) continue;
    const auto rank = [](const Finisher& f) {
      return std::pair(f.fit.learned.model.size() / 4, f.fit.learned.learner != "window");
    };
    if (!winner || rank(finisher) < rank(*winner)) winner = &finisher;
  }
  return winner;
}

/// Held-out likelihood says little about the rare paths that a controller may rely on, so the odds
/// are far softer than Bayes' rule would make them.
std::vector<Member> choose_members(const std::vector<Finisher>& finishers, std::size_t steps) {
  const double sharpness = std::min<std::size_t>(steps, 10'000) / 50.;
  // A planner exploits any effect of the input that a fit has imagined, so one is believed only if
  // models with it are clearly ahead.
  const auto is_uncontrolled = [](const Finisher& f) { return f.fit.learned.uncontrolled; };
  const auto simplest = std::ranges::find_if(finishers, is_uncontrolled);
  const bool uncontrolled = simplest != finishers.end() &&
                            simplest->lag - finishers.front().lag < 0.19 / std::cbrt(steps);
  std::vector<Member> members;
  std::size_t branches = 0;
  for (const Finisher& finisher : finishers) {
    if (uncontrolled && !is_uncontrolled(finisher)) continue;
    // A tracked learner gives the same model on the whole log, whichever round it came from.
    const auto same = [&](const Member& member) {
      return member.finisher->method == finisher.method;
    };
    if (!finisher.fit.learned.model.fallback.empty() && std::ranges::any_of(members, same))
      continue;
    const double weight =
        members.empty() ? 1 : std::exp((members.front().finisher->lag - finisher.lag) * sharpness);
    branches += finisher.fit.learned.model.branches.size();
    if (!members.empty() &&
        (members.size() == most_members || weight < 0.05 || branches > most_branches))
      break;
    members.push_back({&finisher, weight});
  }
  return members;
}

/// Such as "0.031 nats a step ahead of window, level with merge".
std::string standings(const std::vector<Finisher>& finishers, const Finisher& chosen,
                      std::size_t steps) {
  std::vector<std::string> seen{chosen.fit.learned.learner}, phrases;
  for (const Finisher& rival : finishers) {
    const std::string& learner = rival.fit.learned.learner;
    if (std::ranges::count(seen, learner) > 0) continue;
    seen.push_back(learner);
    const double lead = rival.lag - chosen.lag;
    phrases.push_back(lead < level_within(steps)
                          ? fmt::format("level with {}", learner)
                          : fmt::format("{:.3f} nats a step ahead of {}", lead, learner));
  }
  return phrases.empty() ? "ahead of its other settings"
                         : fmt::format("{}", fmt::join(phrases, ", "));
}

Learned combine(const std::vector<Member>& members, const Traces& traces, const Workers& workers) {
  std::vector<Learned> refitted =
      workers.map("fitting the whole log", members.size(),
                  [&](std::size_t i) { return members[i].finisher->fit.refit(traces); });
  if (members.size() == 1) return refitted.front();
  std::vector<Model> models;
  std::vector<double> weights;
  for (std::size_t i = 0; i < members.size(); ++i) {
    models.push_back(std::move(refitted[i].model));
    weights.push_back(members[i].weight);
  }
  Learned learned = refitted.front();
  learned.model = mixture(models, weights);
  learned.description += fmt::format(", mixed with {}", counted(members.size() - 1, "close rival"));
  learned.figures["members"] = members.size();
  return learned;
}

Learned best_supported(const Traces& traces, const LearnOptions& options, const Workers& workers) {
  if (options.learner == Learner::window) return learn_window(traces, options.window);
  const bool merging = options.learner == Learner::merge;
  const Traces part = sample(traces, merging ? 15'000 : 200'000);
  const std::vector<Method> methods = methods_for(part, options);
  if (part.length() < 40 + 10 * options.window.delay.value_or(0)) {  // too short to hold any out
    return methods.back()(traces, options.seed).learned;
  }

  const double budget = merging ? 2e7 : 1e9 * std::pow(part.length() / 1e4, 0.5);
  const std::vector<Finisher> finishers = race(methods, part, budget, options.seed, workers);
  const Finisher* single =
      merging || options.tracked_only ? &finishers.front() : plain_winner(finishers, part.length());
  const std::vector<Member> members =
      single ? std::vector<Member>{{single, 1}} : choose_members(finishers, traces.length());
  Learned learned = combine(members, traces, workers);
  learned.reason = fmt::format("of {} tried on held-out steps, {}{}", methods.size(),
                               standings(finishers, *members.front().finisher, part.length()),
                               single && single != &finishers.front() ? ", and simpler" : "");
  return learned;
}

}  // namespace

Learned learn(const Traces& traces, const LearnOptions& options, const Workers& workers) {
  Learned learned = best_supported(traces, options, workers);
  if (!options.window.history)
    learned.model = with_avoided_inputs_marked(std::move(learned.model), traces);
  return learned;
}

}  // namespace xieta
