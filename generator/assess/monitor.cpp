#include "assess/monitor.hpp"

#include <cmath>

#include "domain/error.hpp"
#include "markov/loop.hpp"
#include "markov/occupancy.hpp"
#include "markov/recurrence.hpp"
#include "support/matrix.hpp"
#include "value/replicates.hpp"

namespace xieta {
namespace {

constexpr double odds_ratio = 2;
constexpr double units_per_nat = 128;
/// A horizon of 50 steps: all that short episodes see.
constexpr double opening_discount = 0.98;
constexpr double occupancy_work = 2e7;
constexpr double settled_growth = 1e-6, tilt_step = 0.8;
constexpr int most_sweeps = 1'000;
constexpr double most_growth = 1e3;

/// The closed loop, with the node that sends on each branch.
struct Watched {
  Loop loop;
  std::vector<Node> senders;
};

Watched watch(const Model& model, const Controller& controller) {
  Watched watched{close_loop(model, controller, 0, Reading::probabilities)};
  for (const Loop::Pair& pair : watched.loop.pairs) {
    for_each_branch(model, controller, pair, [&](Node node, const Branch&, double probability) {
      if (probability > 0) watched.senders.push_back(node);
    });
  }
  return watched;
}

/// Raises each node's chance of each output to what it is over these visits, plus that of an
/// outcome which the log never showed.
void raise_chances(Matrix<double>& highest, const Model& model, const Controller& controller,
                   const std::vector<Visit>& visits) {
  const bool learned = is_learned(model);
  Matrix<double> flows(highest.rows(), highest.columns());
  Values shares(controller.size()), evidence(controller.size());
  for (const auto& [state, node, share] : visits) {
    shares[node] += share;
    for (const Branch& branch : model.row(state, controller.inputs[node])) {
      flows[node][branch.output] += share * branch.probability;
      evidence[node] += share * branch.evidence;
    }
  }
  for (Node node : controller.nodes()) {
    for (std::size_t y = 0; y < highest.columns() && shares[node] > 0; ++y) {
      const double unseen = learned ? unseen_chance(evidence[node] / shares[node]) : 0;
      highest[node][y] = std::max(highest[node][y], flows[node][y] / shares[node] + unseen);
    }
  }
}

/// By node and output, the highest chance just after a reset, in any recurrent class, or on any
/// replicate. It is 1 in a node that the loop never visits, where nothing is expected.
Matrix<double> highest_chances(const Ensemble& ensemble, const Problem& problem,
                               const Proposal& proposal, const Loop& loop, const Workers& workers) {
  const Model& model = proposal.model;
  const Controller& controller = proposal.design.controller;
  const Matrix<double> unvisited(controller.size(), model.symbols.outputs.size(), -1);
  Matrix<double> highest = unvisited;
  raise_chances(highest, model, controller,
                occupancy(model, controller, opening_discount, occupancy_work));
  for (const auto& [pairs, shares] : recurrent_classes(loop.game)) {
    std::vector<Visit> visits;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const Loop::Pair pair = loop.pairs[pairs[i]];
      const double share = std::max(shares[i], 0.0);
      controller.for_each_landing(pair.node, [&](Node node, double chance) {
        visits.push_back({pair.state, node, share * chance});
      });
    }
    raise_chances(highest, model, controller, visits);
  }
  for (double& chance : highest.cells()) chance = chance < 0 ? 1 : chance;

  const std::size_t splits = basis_of(ensemble) == Basis::model ? 0 : split_count;
  for (const Matrix<double>& own :
       workers.map("watching replicates", splits, [&](std::size_t split) {
         Matrix<double> chances = unvisited;
         for (const Fitted& fit : replicate_pair(ensemble, split)) {
           const Model half = priced_part(fit, ensemble, problem, split).model;
           raise_chances(chances, half, controller,
                         occupancy(half, controller, problem.task.discount(), occupancy_work));
         }
         return chances;
       })) {
    std::ranges::transform(highest.cells(), own.cells(), highest.cells().begin(), std::ranges::max);
  }
  return highest;
}

/// The most that any rule for stopping, from any pair, can expect exp(tilt × an output's sum) to
/// grow. Nothing if that is not found to be bounded. It is 1 where a node says all about the next
/// output; answers that come in bursts need a smaller tilt.
std::optional<double> most_expected_growth(const Watched& watched, const Monitor& monitor,
                                           Output output, std::size_t outputs, double tilt) {
  const Game& chain = watched.loop.game;
  Values weights(chain.low.size());
  for (std::size_t b = 0; b < weights.size(); ++b) {
    const double gain = watched.loop.outputs[b] == output ? monitor.gain : 0;
    weights[b] = chain.low[b] *
                 std::exp(tilt * (gain - monitor.drains[watched.senders[b] * outputs + output]));
  }
  Values growth(chain.size(), 1);
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    double change = 0;
    for (Index pair = chain.size(); pair-- > 0;) {
      const Index first = chain.first_branch[pair];
      const double expected =
          weighted_sum(&weights[first], &chain.next[first], chain.width(pair), growth.data());
      if (expected > most_growth) return std::nullopt;
      change = std::max(change, expected / growth[pair] - 1);
      growth[pair] = std::max(growth[pair], expected);
    }
    if (change < settled_growth) return largest_magnitude(growth);
  }
  return std::nullopt;
}

/// Every alarm ends a climb from 0 that began at a step of its own. By Markov's inequality, a climb
/// reaches the threshold with a chance of at most growth × exp(-tilt × threshold). The outputs
/// share the false alarms equally.
std::uint32_t threshold_for(const Watched& watched, const Monitor& monitor, Output output,
                            std::size_t outputs, double quiet_steps) {
  for (double tilt = 1 / units_per_nat;; tilt *= tilt_step) {
    const std::optional<double> growth =
        most_expected_growth(watched, monitor, output, outputs, tilt);
    const double threshold = std::ceil(std::log(growth.value_or(1) * outputs * quiet_steps) / tilt);
    if (threshold + monitor.gain > UINT16_MAX) {
      throw UnmetRequirement(
          "no monitor keeps false alarms {} steps apart, since the controller's states say too "
          "little about the next output; allow it more states",
          quiet_steps);
    }
    if (growth) return static_cast<std::uint32_t>(threshold);
  }
}

}  // namespace

Monitor design_monitor(const Ensemble& ensemble, const Problem& problem, const Proposal& proposal,
                       double quiet_steps, const Workers& workers) {
  const Model& model = proposal.model;
  const Watched watched = watch(model, proposal.design.controller);
  const Matrix<double> chances =
      highest_chances(ensemble, problem, proposal, watched.loop, workers);
  Monitor monitor{.gain = static_cast<std::uint32_t>(units_per_nat * std::log(odds_ratio))};
  for (const double p : chances.cells()) {
    monitor.drains.push_back(static_cast<std::uint32_t>(
                                 units_per_nat * std::log1p((odds_ratio - 1) * std::min(p, 1.0))) +
                             1);
  }
  for (Output output : model.symbols.outputs.all()) {
    monitor.thresholds.push_back(
        threshold_for(watched, monitor, output, chances.columns(), quiet_steps));
  }
  return monitor;
}

}  // namespace xieta
