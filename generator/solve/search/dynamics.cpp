#include "solve/search/dynamics.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>
#include <numeric>
#include <optional>
#include <tuple>

#include "domain/error.hpp"

namespace xieta {
namespace {

constexpr double negligible = 1e-4;

std::optional<std::pair<State, Input>> missing_row(const Model& model) {
  for (State state : model.states()) {
    for (Input input : model.symbols.inputs.all()) {
      const bool lacks = model.row(state, input).empty();
      if (lacks != model.row(State(0), input).empty()) {
        return std::pair(lacks ? state : State(0), input);
      }
    }
  }
  return std::nullopt;
}

std::vector<Dynamics::Arrivals> arrivals_of(const Model& model, Input input) {
  std::vector<std::tuple<Output, State, State, double>> branches;
  for (State state : model.states()) {
    for (const Branch& b : model.row(state, input)) {
      branches.emplace_back(b.output, b.next, state, b.probability);
    }
  }
  std::ranges::sort(branches);
  std::vector<Dynamics::Arrivals> groups;
  for (const auto& [output, next, source, probability] : branches) {
    if (groups.empty() || groups.back().output != output || groups.back().next != next) {
      groups.push_back({output, next});
    }
    groups.back().sources.push_back({source, probability});
  }
  return groups;
}

std::vector<State> islands_of(const Model& model) {
  boost::disjoint_sets_with_storage<> sets(model.size());
  for (State state : model.states()) {
    for (Input input : model.symbols.inputs.all()) {
      for (const Branch& branch : model.row(state, input)) {
        sets.union_set<std::size_t>(state, branch.next);
      }
    }
  }
  std::vector<State> islands;
  for (State state : model.states()) islands.emplace_back(sets.find_set<std::size_t>(state));
  return islands;
}

Belief likeliest(Belief belief, std::size_t count) {
  std::ranges::stable_sort(belief, std::greater(), &Start::probability);
  belief.resize(std::min(belief.size(), count));
  std::ranges::sort(belief, {}, &Start::state);
  return normalized(std::move(belief));
}

/// Discounted visits under uniformly random inputs, by mode and state, scaled to sum to 1.
Matrix<double> random_visits(const Dynamics& dynamics) {
  Matrix<double> visits(dynamics.task.size(), dynamics.states());
  Matrix<double> now = visits;
  for (const auto& [state, probability] : dynamics.model.start) now[0][state] = probability;
  double left = 1;
  for (int step = 0; step < 60; ++step, left *= dynamics.discount) {
    add_scaled(visits.cells(), left * (1 - dynamics.discount), now.cells());
    Matrix<double> next(now.rows(), now.columns());
    for (Mode mode : dynamics.task.modes()) {
      const std::vector<Input>& choices = dynamics.choices[mode];
      for (const Input input : choices) {
        for (const auto& [output, state, sources] : dynamics.arrivals[input]) {
          double flow = 0;
          for (const auto& [source, probability] : sources) flow += now[mode][source] * probability;
          next[dynamics.task.move(mode, {input, output}).next][state] += flow / choices.size();
        }
      }
    }
    now = std::move(next);
  }
  add_scaled(visits.cells(), left, now.cells());  // by then the chain has mostly settled
  return visits;
}

}  // namespace

bool offers_inputs_everywhere(const Model& model) { return !missing_row(model); }

void require_inputs_everywhere(const Model& model) {
  if (const auto missing = missing_row(model)) {
    throw BadInput(
        "state '{}' has no row for input '{}', which a controller that is unsure of the state may "
        "send; add one",
        model.name(missing->first), model.symbols.inputs[missing->second]);
  }
}

double random_value(const Model& model, const Task& task) {
  return Dynamics(model, task).random_value;
}

double mass(const Belief& belief) {
  double total = 0;
  for (const Start& entry : belief) total += entry.probability;
  return total;
}

Belief normalized(Belief belief) {
  const double total = mass(belief);
  for (Start& entry : belief) entry.probability /= total;
  return belief;
}

Belief sparse_belief(std::span<const double> weights) {
  const double least = std::max(
      negligible * std::reduce(weights.begin(), weights.end()) / std::sqrt(weights.size()), 1e-200);
  Belief belief;
  for (State state : ids<State>(weights.size())) {
    if (weights[state] > least) belief.push_back({state, weights[state]});
  }
  return belief;
}

Dynamics::Dynamics(const Model& plant, const Task& goal)
    : model(plant), task(goal), discount(goal.discount()), islands(islands_of(plant)) {
  require_inputs_everywhere(model);
  Interval range{HUGE_VAL, -HUGE_VAL};
  for (Mode mode : task.modes()) {
    std::vector<Input>& allowed = choices.emplace_back();
    Matrix<double>& paid = rewards.emplace_back(model.symbols.inputs.size(), states());
    for (Input input : model.symbols.inputs.all()) {
      if (!task.allows(mode, input) || model.row(State(0), input).empty()) continue;
      allowed.push_back(input);
      for (State state : model.states()) {
        for (const Branch& b : model.row(state, input)) {
          paid[input][state] +=
              b.probability * (b.reward + task.move(mode, {input, b.output}).reward);
        }
        range = {std::min(range.low, paid[input][state]), std::max(range.high, paid[input][state])};
      }
    }
    if (allowed.empty()) {
      throw UnmetRequirement(
          "the model knows none of the inputs that the task allows; log those inputs");
    }
  }
  reward_range = range.high - range.low;
  for (Input input : model.symbols.inputs.all()) arrivals.push_back(arrivals_of(model, input));

  const Matrix<double> visits = random_visits(*this);
  std::vector<double> anywhere(states(), 1e-3 / states());
  for (Mode mode : task.modes()) {
    add_scaled(anywhere, 1.0, visits[mode]);
    for (const Input input : choices[mode]) {
      const double paid = std::inner_product(visits[mode].begin(), visits[mode].end(),
                                             rewards[mode][input].begin(), 0.0);
      random_value += paid / choices[mode].size() / (1 - discount);
    }
  }
  Belief prior;
  for (State state : model.states()) prior.push_back({state, anywhere[state]});
  const Belief unknown = likeliest(prior, 200'000 / (model.symbols.inputs.size() * outputs()) + 1);
  for (Input input : model.symbols.inputs.all()) {
    for (Belief& belief : typical.emplace_back(outcomes(prior, input))) {
      belief = belief.empty() ? unknown : normalized(belief);
    }
  }
}

std::vector<Belief> Dynamics::outcomes(const Belief& belief, Input input) const {
  std::vector<std::vector<double>> weights(outputs());
  for (const auto& [state, probability] : belief) {
    for (const Branch& branch : model.row(state, input)) {
      std::vector<double>& after = weights[branch.output];
      if (after.empty()) after.resize(states());
      after[branch.next] += probability * branch.probability;
    }
  }
  std::vector<Belief> beliefs(outputs());
  for (Output output : ids<Output>(outputs())) {
    if (!weights[output].empty()) beliefs[output] = sparse_belief(weights[output]);
  }
  return beliefs;
}

double Dynamics::reward(const Belief& belief, Mode mode, Input input) const {
  double total = 0;
  for (const auto& [state, probability] : belief) {
    total += probability * rewards[mode][input][state];
  }
  return total;
}

}  // namespace xieta
