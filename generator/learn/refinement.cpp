#include "learn/refinement.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "learn/choices.hpp"

namespace xieta {

Refinement::Refinement(const Log& plain) : log(plain), traces(plain.traces) {
  for (Output output : traces.symbols.outputs.all()) plain_outputs.push_back(output);
}

Traces relabelled(const Traces& traces, const Symbols& symbols,
                  const std::function<Step(std::size_t, Step)>& step_at) {
  TracesBuilder builder(traces.length());
  for (const auto& [events, from_reset] : traces.runs) {
    builder.begin_run(from_reset);
    for (const Event& event : events)
      builder.append(step_at(traces.place(event), traces.steps[event]));
  }
  return std::move(builder).finish(symbols);
}

void set_chosen_apart(Refinement& fine) {
  const std::vector<bool> is_drawn = often_drawn(fine.log);
  const Alphabet<Input>& inputs = fine.log.traces.symbols.inputs;
  std::vector<std::string> names = inputs.names();
  for (const std::string& name : inputs.names()) names.push_back(fmt::format("{} (chosen)", name));
  fine.traces =
      relabelled(fine.traces, {Alphabet<Input>(names), fine.traces.symbols.outputs},
                 [&](std::size_t place, Step step) {
                   const bool is_apart = is_drawn[step.input] && !fine.log.drawn[place];
                   return Step{Input(step.input + (is_apart ? inputs.size() : 0)), step.output};
                 });
}

Fitted coarsened(Fitted fitted, const Refinement& fine) {
  const Symbols& symbols = fine.log.traces.symbols;
  if (fine.traces.symbols == symbols) return fitted;
  const Model old = std::move(fitted.model);
  const Measurements old_means = std::exchange(fitted.means, {});
  Model& model = fitted.model = {.symbols = fitted.delay > 0 ? delayed_symbols(symbols) : symbols,
                                 .start = old.start};
  for (State state : old.states()) {
    for (Input input : model.symbols.inputs.all()) {
      // The input that stands for "none has arrived" is the last of either alphabet.
      const Input source(input < symbols.inputs.size() ? input : old.symbols.inputs.size() - 1);
      std::map<std::pair<Output, State>, std::vector<const Branch*>> alike;
      for (const Branch& branch : old.row(state, source)) {
        alike[{fine.plain_outputs[branch.output], branch.next}].push_back(&branch);
      }
      for (const auto& [outcome, parts] : alike) {
        Branch& merged = model.branches.emplace_back(Branch{outcome.first, outcome.second});
        for (const Branch* part : parts) {
          merged.probability += part->probability;
          merged.evidence += part->evidence;
        }
        for (const auto& [column, means] : old_means) {
          double& mean = fitted.means[column].emplace_back();
          for (const Branch* part : parts) {
            mean += part->probability / merged.probability * means[old.place(*part)];
          }
        }
      }
      model.end_row();
    }
  }
  if (is_tracked(model)) model.fallback = old.fallback;
  return fitted;
}

}  // namespace xieta
