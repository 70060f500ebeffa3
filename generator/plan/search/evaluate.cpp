#include "plan/search/evaluate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plan/search/pair_chain.hpp"
#include "plan/search/weigh_rows.hpp"
#include "support/vectorized.hpp"
#include "support/work.hpp"

namespace xieta {
namespace {

/// So many sweeps settle any plan at up to this discount. Beyond it, a plan that has not settled
/// much sooner is solved directly.
constexpr int max_sweeps = 400, sweeps_before_solving = 60;
constexpr double swept_discount = 0.9925;
constexpr int sweeps_per_check = 5;
/// Some of the old iterate is kept at each check, or a periodic loop would never settle.
constexpr double damping = 0.25;
constexpr double unvisited_weight = 0.1;
/// Iteration stops when visits change by less than this, and values by this share of the rewards.
constexpr double settled_visits = 0.02, settled_values = 5e-4;
/// Solving goes this much further, so that the next check ends the sweeps.
constexpr double solved_closer = 4;

XIETA_VECTORIZED void pull(const std::vector<Pomdp::Arrivals>& arrivals, const Matrix<Node>& next,
                           double discount, const PairTable& later, Matrix<double>& values) {
  std::vector<double> ahead(next.columns());
  for (const auto& [output, state, sources] : arrivals) {
    const auto from = later[state];
    const auto nodes = next[output];
    for (std::size_t i = 0; i < ahead.size(); ++i) ahead[i] = discount * from[nodes[i]];
    for (const auto& [source, probability] : sources) {
      add_scaled(values[source], probability, ahead);
    }
  }
}

XIETA_VECTORIZED void push(const std::vector<Pomdp::Arrivals>& arrivals, const Matrix<Node>& next,
                           double discount, const Matrix<double>& weights, PairTable& later) {
  const std::vector<double> none(next.columns());
  std::vector<double> flow = none;
  for (const auto& [output, state, sources] : arrivals) {
    weigh_rows(sources, weights, none, flow);
    const auto to = later[state];
    const auto nodes = next[output];
    for (std::size_t i = 0; i < flow.size(); ++i) {
      to[nodes[i]] += discount * flow[i];
    }
  }
}

/// Gives each component its exact total of visits, which sweeps would find only at the discount's
/// pace.
void balance(const Pomdp& pomdp, const Plan& plan, PairTable& visits) {
  std::vector<double> due(pomdp.model.component_count()), held(pomdp.model.component_count());
  for (const auto& [state, probability] : pomdp.model.start) {
    visits[state][plan.start] = std::max(visits[state][plan.start], probability);
    due[pomdp.model.component(state)] += probability / (1 - pomdp.discount);
  }
  for (State state : pomdp.model.states()) {
    held[pomdp.model.component(state)] += std::reduce(visits[state].begin(), visits[state].end());
  }
  for (State state : pomdp.model.states()) {
    const std::size_t component = pomdp.model.component(state);
    for (double& weight : visits[state]) {
      weight *= held[component] > 0 ? due[component] / held[component] : 0;
    }
  }
}

/// The stopping test, a weighted span seminorm: Σ w |Δv - the mean Δv of its component|. The
/// weights are mostly the visits.
double span_of_change(const Pomdp& pomdp, const PairTable& visits, const PairTable& before,
                      const PairTable& after) {
  const double everywhere = unvisited_weight / visits.cells().size();
  const auto sum_over = [&](State state, const auto& term) {
    double sum = 0;
    for (std::size_t node = 0; node < visits.columns(); ++node) {
      sum += (visits[state][node] * (1 - pomdp.discount) + everywhere) *
             term(after[state][node] - before[state][node]);
    }
    return sum;
  };
  std::vector<double> rises(pomdp.model.component_count()), weights(pomdp.model.component_count());
  for (State state : pomdp.model.states()) {
    rises[pomdp.model.component(state)] += sum_over(state, [](double rise) { return rise; });
    weights[pomdp.model.component(state)] += sum_over(state, [](double) { return 1; });
  }
  double total = 0;
  for (State state : pomdp.model.states()) {
    const double mean = rises[pomdp.model.component(state)] / weights[pomdp.model.component(state)];
    total += sum_over(state, [&](double rise) { return std::abs(rise - mean); });
  }
  return total;
}

/// Returns the work.
double settle_visits(const Pomdp& pomdp, const Plan& plan, Sweep& sweep, PairTable& visits) {
  balance(pomdp, plan, visits);
  PairTable next = visits;
  for (int done = 1;; ++done) {
    sweep.forward(visits, next);
    for (const auto& [state, probability] : pomdp.model.start) {
      next[state][plan.start] += probability;
    }
    std::swap(visits, next);
    if (done % sweeps_per_check != 0) continue;
    double change = 0;
    for (std::size_t i = 0; i < next.cells().size(); ++i) {
      double& weight = visits.cells()[i];
      const double step = weight - next.cells()[i];
      change += std::abs(step);
      weight = weight < 1e-30 ? 0 : weight - damping * step;
    }
    if (change < settled_visits || done >= max_sweeps) return done * sweep.work();
    if (pomdp.discount > swept_discount && done >= sweeps_before_solving) {
      return done * sweep.work() +
             solve_visits(pomdp, plan, settled_visits / next.cells().size(), visits);
    }
  }
}

}  // namespace

Sweep::Sweep(const Pomdp& pomdp, const std::vector<PlanNode>& graph) : pomdp_(pomdp) {
  std::vector<std::vector<Node>> senders(pomdp.arrivals.size());
  for (Node node : ids<Node>(graph.size())) senders[graph[node].input].push_back(node);
  for (Input input : ids<Input>(senders.size())) {
    const std::size_t members = senders[input].size();
    if (members == 0) continue;
    Group& group = groups_.emplace_back(
        Group{input, senders[input], {pomdp.outputs(), members}, {pomdp.states(), members}});
    for (std::size_t i = 0; i < members; ++i) {
      const PlanNode& vertex = graph[group.nodes[i]];
      for (Output output : ids<Output>(pomdp.outputs())) {
        group.next[output][i] = vertex.next[output];
      }
      for (State state : pomdp.model.states()) {
        group.rewards[state][i] = pomdp.rewards.by_mode[vertex.mode][input][state];
      }
    }
    group.scratch = group.rewards;
    work_ += pomdp.states() * scalar_loop_work(2 * members);
    for (const auto& arrivals : pomdp.arrivals[input]) {
      work_ += scalar_loop_work(members) + arrivals.sources.size() * vector_loop_work(members);
    }
  }
}

void Sweep::backward(const PairTable& later, PairTable& values) {
  for (Group& group : groups_) {
    group.scratch = group.rewards;
    pull(pomdp_.arrivals[group.input], group.next, pomdp_.discount, later, group.scratch);
    for (State state : ids<State>(values.rows())) {
      for (std::size_t i = 0; i < group.nodes.size(); ++i) {
        values[state][group.nodes[i]] = group.scratch[state][i];
      }
    }
  }
}

void Sweep::forward(const PairTable& weights, PairTable& later) {
  std::ranges::fill(later.cells(), 0);
  for (Group& group : groups_) {
    for (State state : ids<State>(weights.rows())) {
      for (std::size_t i = 0; i < group.nodes.size(); ++i) {
        group.scratch[state][i] = weights[state][group.nodes[i]];
      }
    }
    push(pomdp_.arrivals[group.input], group.next, pomdp_.discount, group.scratch, later);
  }
}

Evaluation Evaluation::restricted(const std::vector<Node>& nodes) const {
  Evaluation part{{values.rows(), nodes.size()}, {values.rows(), nodes.size()}};
  for (State state : ids<State>(values.rows())) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      part.values[state][i] = values[state][nodes[i]];
      part.visits[state][i] = visits[state][nodes[i]];
    }
  }
  return part;
}

Evaluation evaluate(const Pomdp& pomdp, const Plan& plan, Evaluation guess, double& budget) {
  auto& [values, visits, value] = guess;
  if (values.rows() == 0) values = visits = PairTable(pomdp.states(), plan.size());
  Sweep sweep(pomdp, plan.graph);
  budget -= settle_visits(pomdp, plan, sweep, visits);

  PairTable next = values;
  const std::size_t pairs = next.cells().size();
  for (int done = 1; done <= max_sweeps; ++done) {
    budget -= sweep.work();
    if (pomdp.discount > swept_discount && done == sweeps_before_solving) {
      budget -=
          solve_values(pomdp, plan, settled_values * pomdp.rewards.range / solved_closer, values);
    }
    sweep.backward(values, next);
    std::swap(values, next);
    if (done % sweeps_per_check != 0) continue;
    // start·v + visits·(Tv - v) is the true value for any v, so its error is only the product of
    // the errors in the two tables.
    double correction = 0;
    for (std::size_t i = 0; i < pairs; ++i) {
      correction += visits.cells()[i] * (values.cells()[i] - next.cells()[i]);
    }
    value = correction;
    for (const auto& [state, probability] : pomdp.model.start) {
      value += probability * next[state][plan.start];
    }

    if (span_of_change(pomdp, visits, next, values) <= settled_values * pomdp.rewards.range) break;
    for (std::size_t i = 0; i < pairs; ++i) {
      values.cells()[i] -= damping * (values.cells()[i] - next.cells()[i]);
    }
  }

  return guess;
}

}  // namespace xieta
