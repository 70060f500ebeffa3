#include "plan/search/pair_chain.hpp"

#include <numeric>

#include "markov/chain_solver.hpp"

namespace xieta {
namespace {

/// For each entry of a chain. Set on slowly drifting channels.
constexpr double work_to_solve = 600;

/// A pair's place in the chain. A node's states are neighbours, which suits the factorisation.
std::size_t place_of(const Pomdp& pomdp, std::size_t state, std::size_t node) {
  return node * pomdp.states() + state;
}

/// Its rows are the pairs that a step leaves or, if `reversed`, those that it enters.
Chain chain_of(const Pomdp& pomdp, const Plan& plan, bool reversed) {
  const auto for_each_entry = [&](const auto& visit) {
    for (Node node : plan.nodes()) {
      const PlanNode& vertex = plan.graph[node];
      for (State state : pomdp.model.states()) {
        for (const Branch& b : pomdp.model.row(state, vertex.input)) {
          const Index from = place_of(pomdp, state, node),
                      to = place_of(pomdp, b.next, vertex.next[b.output]);
          visit(reversed ? to : from, reversed ? from : to, pomdp.discount * b.probability);
        }
      }
    }
  };
  Chain chain;
  chain.reward.resize(pomdp.states() * plan.size());
  chain.starts.resize(chain.reward.size() + 1);
  for_each_entry([&](Index row, Index, double) { ++chain.starts[row + 1]; });
  std::partial_sum(chain.starts.begin(), chain.starts.end(), chain.starts.begin());
  chain.next.resize(chain.starts.back());
  chain.weight.resize(chain.starts.back());
  std::vector<Index> ends = chain.starts;
  for_each_entry([&](Index row, Index column, double weight) {
    chain.next[ends[row]] = column;
    chain.weight[ends[row]++] = weight;
  });
  return chain;
}

double solve_into(PairTable& table, const Chain& chain, const Pomdp& pomdp, double tolerance) {
  Values solution(chain.size());
  const auto for_each_pair = [&](const auto& visit) {
    for (State state : pomdp.model.states()) {
      for (std::size_t node = 0; node < table.columns(); ++node)
        visit(table[state][node], solution[place_of(pomdp, state, node)]);
    }
  };
  for_each_pair([](double cell, double& unknown) { unknown = cell; });
  // If it fails, what the sweeps found is still a fair guess.
  if (ChainSolver(chain).solve(solution, tolerance)) {
    for_each_pair([](double& cell, double unknown) { cell = unknown; });
  }
  return work_to_solve * chain.next.size();
}

}  // namespace

double solve_values(const Pomdp& pomdp, const Plan& plan, double tolerance, PairTable& values) {
  Chain chain = chain_of(pomdp, plan, false);
  for (Node node : plan.nodes()) {
    const auto paid = pomdp.rewards.by_mode[plan.graph[node].mode][plan.graph[node].input];
    std::ranges::copy(paid, chain.reward.begin() + place_of(pomdp, 0, node));
  }
  return solve_into(values, chain, pomdp, tolerance);
}

double solve_visits(const Pomdp& pomdp, const Plan& plan, double tolerance, PairTable& visits) {
  Chain chain = chain_of(pomdp, plan, true);
  for (const auto& [state, probability] : pomdp.model.start) {
    chain.reward[place_of(pomdp, state, plan.start)] += probability;
  }
  const double work = solve_into(visits, chain, pomdp, tolerance);
  for (double& weight : visits.cells()) weight = std::max(weight, 0.0);
  return work;
}

}  // namespace xieta
