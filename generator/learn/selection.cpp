#include "learn/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "domain/expand.hpp"
#include "learn/held_out.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_members = 10;
constexpr double most_mixed_branches = 300'000;
constexpr double least_weight = 0.05;
/// Held-out likelihood says little about the rare paths that a controller may rely on, so weights
/// fall far more slowly than by Bayes' rule. From 2 to 6 the regret is the same.
constexpr double errors_per_e_fold = 4;
/// A long log shrinks the standard error, but not the doubt about those paths, so weights never
/// fall faster than this, in nats a step. Set on a protocol that pays only after a long handshake.
constexpr double least_loss_per_e_fold = 0.005;

double branches_of(const Finisher& finisher) {
  return expanded_branches(finisher.fit.learned.fitted);
}

bool has_tracked_model(const Finisher& finisher) {
  return !finisher.fit.learned.fitted.model.fallback.empty();
}

/// Even where two models always agreed, one more step may surprise one of them. This is what that
/// is expected to cost.
double unseen_loss(std::size_t steps) { return -std::log(surprise_chance) * unseen_chance(steps); }

/// Of the difference between their losses.
double error_between(const Finisher& a, const Finisher& b, std::size_t steps) {
  return std::hypot(paired_error(a, b), unseen_loss(steps));
}

/// The one-standard-error rule.
bool is_level(const Finisher& finisher, const Finisher& other, std::size_t steps) {
  return finisher.excess_loss - other.excess_loss <= error_between(finisher, other, steps);
}

double weight_beside(const Finisher& best, const Finisher& other, std::size_t steps) {
  const double e_fold =
      std::max(errors_per_e_fold * error_between(best, other, steps), least_loss_per_e_fold);
  return std::exp((best.excess_loss - other.excess_loss) / e_fold);
}

/// The smallest tracked model that is shown to be no worse than any hidden one, even with its
/// standard error against it (a test of non-inferiority). Where the best is too large to mix, being
/// level with it will do. Null if there is none.
const Finisher* plain_winner(const std::vector<Finisher>& finishers, std::size_t steps) {
  const auto hidden = std::ranges::find_if_not(finishers, has_tracked_model);
  const bool can_mix =
      hidden != finishers.end() && branches_of(finishers.front()) <= most_mixed_branches;
  // Among models of about one size, a window is the easiest to explain.
  const auto rank = [](const Finisher& finisher) {
    constexpr double size_step = 4;
    const Learned& learned = finisher.fit.learned;
    const double states =
        branches_of(finisher) / learned.fitted.model.branches.size() * learned.fitted.model.size();
    return std::pair(std::floor(states / size_step), learned.learner != "window");
  };
  const Finisher* winner = nullptr;
  for (const Finisher& finisher : finishers) {
    if (!has_tracked_model(finisher) || !is_level(finisher, finishers.front(), steps)) continue;
    if (can_mix && finisher.excess_loss + paired_error(finisher, *hidden) >
                       hidden->excess_loss + unseen_loss(steps)) {
      continue;
    }
    if (!winner || rank(finisher) < rank(*winner)) winner = &finisher;
  }
  return winner;
}

/// A planner exploits any effect of the input that a fit has imagined, so one is believed only if
/// the models that have it are ahead.
bool seems_uncontrolled(const std::vector<Finisher>& finishers, std::size_t steps) {
  const auto best = std::ranges::find_if(
      finishers, [](const Finisher& finisher) { return finisher.fit.learned.uncontrolled; });
  return best != finishers.end() && is_level(*best, finishers.front(), steps);
}

}  // namespace

std::vector<Member> choose_members(const std::vector<Finisher>& finishers, std::size_t steps) {
  if (const Finisher* winner = plain_winner(finishers, steps)) return {{winner, 1}};
  const bool uncontrolled = seems_uncontrolled(finishers, steps);
  std::vector<Member> members;
  double branches = 0, total = 0;
  for (const Finisher& finisher : finishers) {
    // A tracked learner gives the same model on the whole log, whichever round it came from.
    const bool is_repeat =
        has_tracked_model(finisher) && std::ranges::any_of(members, [&](const Member& member) {
          return member.finisher->method == finisher.method;
        });
    if (is_repeat || (uncontrolled && !finisher.fit.learned.uncontrolled)) continue;

    const double weight =
        members.empty() ? 1 : weight_beside(*members[0].finisher, finisher, steps);
    branches += branches_of(finisher);
    if (!members.empty() && (weight < least_weight || branches > most_mixed_branches)) break;
    total += members.emplace_back(Member{&finisher, weight}).weight;
    if (members.size() == most_members) break;
  }
  for (Member& member : members) member.weight /= total;
  return members;
}

std::string standings(const std::vector<Finisher>& finishers, const Finisher& chosen,
                      std::size_t steps) {
  constexpr double percent = 100;
  std::set<std::string> learners{chosen.fit.learned.learner};
  std::vector<std::string> phrases;
  for (const Finisher& rival : finishers) {
    const std::string& learner = rival.fit.learned.learner;
    if (!learners.insert(learner).second) continue;
    const double lead = percent * std::expm1(rival.excess_loss - chosen.excess_loss);
    phrases.push_back(is_level(rival, chosen, steps)
                          ? fmt::format("level with {}", learner)
                          : fmt::format("{:.1f}% ahead of {}", lead, learner));
  }
  return phrases.empty() ? "ahead of its other settings"
                         : fmt::format("{}", fmt::join(phrases, ", "));
}

}  // namespace xieta
