#include "learn/race.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "domain/error.hpp"
#include "learn/held_out.hpp"

namespace xieta {
namespace {

constexpr std::size_t steps_to_score = 10'000;
constexpr std::size_t blocks_per_round = 20;
constexpr double work_per_branch = 6'000;
/// The first round is always run whole.
constexpr std::array<double, fold_count - 1> budget_shares{0.45, 0.25, 0.15, 0.15};
constexpr std::size_t kept_per_learner = 12;
constexpr std::size_t kept_branches = 2'000'000;

/// By round and block.
using Losses = std::vector<std::vector<double>>;

double mean_of(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / values.size();
}

/// Leaves out the methods whose models are past a limit. Each has only this round's losses.
std::vector<Finisher> run_round(const std::vector<Method>& methods,
                                const std::vector<std::size_t>& field, const Traces& traces,
                                std::size_t round, std::uint64_t seed, const Workers& workers) {
  const Fold fold = make_fold(traces, round);
  const Traces held_out = sample(fold.held_out, steps_to_score);
  const std::uint64_t first_seed = (seed * fold_count + round) * methods.size();
  std::vector<Finisher> finishers =
      workers.map("comparing models", field.size(), [&](std::size_t i) {
        Finisher finisher{.method = field[i], .round = round};
        try {
          finisher.fit = methods[field[i]](fold.training, first_seed + field[i]);
        } catch (const BadInput&) {
          if (field[i] + 1 == methods.size()) throw;
          return finisher;
        }
        const Fitted& fitted = finisher.fit.learned.fitted;
        finisher.fit.work += work_per_branch * fitted.model.branches.size();
        finisher.losses = {block_losses(fitted, held_out, blocks_per_round)};
        return finisher;
      });
  std::erase_if(finishers, [](const Finisher& finisher) { return finisher.losses.empty(); });
  return finishers;
}

/// Rounds differ in how hard their steps are to predict. So each loss is taken relative to the mean
/// of the `survivors`, which ran every round.
void rank(std::vector<Finisher>& finishers, const std::vector<Losses>& losses,
          const std::vector<std::size_t>& survivors) {
  std::vector<double> par(losses[survivors.front()].size());
  for (const std::size_t method : survivors) {
    for (std::size_t round = 0; round < par.size(); ++round) {
      par[round] += mean_of(losses[method][round]) / survivors.size();
    }
  }
  for (Finisher& finisher : finishers) {
    finisher.losses = losses[finisher.method];
    std::vector<double> excesses;
    for (const auto& blocks : finisher.losses) {
      excesses.push_back(mean_of(blocks) - par[excesses.size()]);
    }
    finisher.excess_loss = (mean_of(excesses) + excesses[finisher.round]) / 2;
  }
  std::ranges::stable_sort(finishers, {}, &Finisher::excess_loss);
  const double least = finishers.front().excess_loss;
  for (Finisher& finisher : finishers) finisher.excess_loss -= least;
}

/// Frees the memory of fits that cannot be chosen.
void drop_stragglers(std::vector<Finisher>& best_first) {
  std::map<std::pair<std::string, bool>, std::size_t> kept;
  std::size_t branches = 0;
  std::erase_if(best_first, [&](const Finisher& finisher) {
    const Learned& learned = finisher.fit.learned;
    const std::size_t place = ++kept[{learned.learner, learned.uncontrolled}];
    branches += learned.fitted.model.branches.size();
    return place > (branches > kept_branches ? 1 : kept_per_learner);
  });
}

}  // namespace

std::vector<Finisher> race(const std::vector<Method>& methods, const Traces& traces, double budget,
                           std::uint64_t seed, const Workers& workers) {
  std::vector<std::size_t> field(methods.size());
  std::iota(field.begin(), field.end(), 0);
  std::vector<Losses> losses(methods.size());
  std::vector<double> totals(methods.size()), work(methods.size());
  std::vector<Finisher> all;
  for (std::size_t round = 0; round == 0 || field.size() > 1; ++round) {
    std::vector<Finisher> finishers = run_round(methods, field, traces, round, seed, workers);
    if (finishers.empty()) break;
    field.clear();
    for (Finisher& finisher : finishers) {
      field.push_back(finisher.method);
      totals[finisher.method] += mean_of(losses[finisher.method].emplace_back(finisher.losses[0]));
      work[finisher.method] = finisher.fit.work;
      all.push_back(std::move(finisher));
    }
    rank(all, losses, field);
    drop_stragglers(all);
    if (round == budget_shares.size()) break;

    std::ranges::stable_sort(field, {}, [&](std::size_t method) { return totals[method]; });
    double allowance = budget * budget_shares[round];
    std::size_t kept = 0;
    while (kept < field.size() / 2 + 1 && (allowance -= work[field[kept]]) > 0) ++kept;
    field.resize(kept);
  }
  return all;
}

double paired_error(const Finisher& a, const Finisher& b) {
  std::vector<double> differences;
  for (std::size_t round = 0; round < std::min(a.losses.size(), b.losses.size()); ++round) {
    std::ranges::transform(a.losses[round], b.losses[round], std::back_inserter(differences),
                           std::minus());
  }
  const double mean = mean_of(differences), blocks = differences.size();
  double squares = 0;
  for (const double difference : differences) squares += std::pow(difference - mean, 2);
  return std::sqrt(squares / (blocks - 1) / blocks);
}

}  // namespace xieta
