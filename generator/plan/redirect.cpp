#include "plan/redirect.hpp"

#include <algorithm>

#include "markov/belief.hpp"
#include "support/numbering.hpp"

namespace xieta {
namespace {

/// A redirected branch leads to a new state that behaves as a mix of old ones: its rows are theirs,
/// weighted. That adds far fewer branches than one to each of those would.
///
/// add_copies(branch, add) calls add(next, share) for each copy of a branch. The state for
/// mixes[i] is the model's size plus i.
PricedModel redirected(const PricedModel& priced, const std::vector<Belief>& mixes,
                       const auto& add_copies) {
  const Model& model = priced.model;
  Model result{.symbols = model.symbols, .start = model.start};
  std::vector<std::size_t> sources;
  std::vector<std::pair<Branch, std::size_t>> row;
  const auto add_state = [&](const Belief& mix) {
    for (Input input : model.symbols.inputs.all()) {
      row.clear();
      for (const StateWeight& part : mix) {
        for (const Branch& old : model.row(part.state, input)) {
          add_copies(old, [&](State next, double share) {
            const double weight = part.probability * share;
            row.push_back(
                {{old.output, next, weight * old.probability, old.reward, weight * old.evidence},
                 model.place(old)});
          });
        }
      }
      std::ranges::stable_sort(
          row, {}, [](const auto& each) { return std::pair(each.first.output, each.first.next); });
      for (const auto& [branch, source] : row) {
        result.branches.push_back(branch);
        sources.push_back(source);
      }
      result.end_row();
    }
  };
  for (State state : model.states()) add_state({{state, 1}});
  std::ranges::for_each(mixes, add_state);
  return priced.carried_to(std::move(result), sources);
}

}  // namespace

PricedModel with_moves(const PricedModel& priced, double chance) {
  const Model& model = priced.model;
  std::vector<Belief> anywhere(model.component_count());
  for (State state : model.states()) {
    const double visits = evidence_of(model.rows(state));
    if (visits > 0) anywhere[model.component(state)].push_back({state, visits});
  }
  for (Belief& belief : anywhere) normalize(belief);
  PricedModel result = redirected(priced, anywhere, [&](const Branch& branch, const auto& add) {
    add(branch.next, 1 - chance);
    add(State(model.size() + model.component(branch.next)), chance);
  });
  std::vector<std::size_t>& components = result.model.components = model.components;
  for (std::size_t i = 0; !components.empty() && i < anywhere.size(); ++i) components.push_back(i);
  return result;
}

// A device that resets its controller forgets which component it met, so components are joined.
PricedModel with_restarts(const PricedModel& priced) {
  const Model& model = priced.model;
  const bool has_one_start = model.start.size() == 1;
  const State start = has_one_start ? model.start.front().state : State(model.size());
  PricedModel result =
      redirected(priced, std::vector(has_one_start ? 0 : 1, model.start),
                 [&](const Branch& branch, const auto& add) {
                   add(priced.ends[model.place(branch)] > 0 ? start : branch.next, 1);
                 });
  if (has_one_start) result.model.fallback = model.fallback;
  return result;
}

Model with_final_states(Model paying, std::span<const double> ends) {
  Numbering<Output> last_outputs;
  const std::size_t states = paying.size();
  for (std::size_t b = 0; b < ends.size(); ++b) {
    if (ends[b] > 0)
      paying.branches[b].next = State(states + last_outputs(paying.branches[b].output));
  }
  if (last_outputs.size() == 0) return paying;
  for (const Output output : last_outputs.keys()) {
    const State final(paying.size());
    for (std::size_t input = 0; input < paying.symbols.inputs.size(); ++input) {
      paying.branches.push_back({output, final, 1});
      paying.end_row();
    }
    if (!paying.fallback.empty()) paying.fallback.push_back(final);
    if (!paying.state_names.empty()) {
      paying.state_names.push_back("ended:" + paying.symbols.outputs[output]);
    }
  }
  if (!paying.bounds.empty()) paying.bounds.resize(paying.branches.size(), {1, 1});
  paying.components.clear();
  return paying;
}

Model with_final_states(Model paying, const Ensemble& ensemble) {
  const auto is_ending = logged_endings(ensemble, paying.symbols);
  std::vector<double> ends;
  for (const auto& [state, input, row] : paying.all_rows()) {
    for (const Branch& branch : row) ends.push_back(is_ending({input, branch.output}) ? 1 : 0);
  }
  return with_final_states(std::move(paying), ends);
}

Model at_price(const PricedModel& priced, double price) {
  PricedModel endless = priced.ends.empty() ? priced : with_restarts(priced);
  const std::vector<double>& units = endless.durations.empty() ? endless.ends : endless.durations;
  for (std::size_t b = 0; b < units.size(); ++b)
    endless.model.branches[b].reward -= price * units[b];
  return std::move(endless.model);
}

}  // namespace xieta
