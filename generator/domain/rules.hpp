#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/controller.hpp"
#include "domain/task.hpp"

namespace xieta {

inline constexpr std::size_t max_hold = 255;

/// The steps that have one of these inputs and one of these outputs.
struct StepSet {
  std::vector<bool> inputs;
  std::vector<bool> outputs;

  bool contains(Step step) const { return inputs[step.input] && outputs[step.output]; }
};

/// Pays for some steps, on top of whatever else does.
struct RewardRule {
  StepSet steps;
  std::optional<StepSet> after;  ///< What the previous step must be. Without it, anything or none.
  double reward = 0;
};

/// Forbids some inputs or, with `hold`, forbids leaving one before it was sent that often in a row.
/// A hold ends early where its input is forbidden.
struct Prohibition {
  std::string name;  ///< For messages, such as "spec.toml:12".
  std::vector<bool> inputs;
  std::optional<StepSet> after;  ///< As in a RewardRule.
  std::size_t hold = 0;
};

struct Rules {
  std::vector<RewardRule> rewards;
  std::vector<Prohibition> prohibitions;
};

/// The smallest automaton that pays `task`'s rewards and the rules', and allows just those
/// `available` inputs after which the prohibitions can be kept for ever, whatever the plant
/// answers. If there are none, throws UnmetRequirement with the rules that conflict.
Task with_rules(const Task& task, const Symbols& symbols, const Rules& rules,
                const std::vector<bool>& available);

/// Forbids every input after which the plant could answer so that nothing is allowed. Returns
/// whether the first mode still allows something.
bool forbid_dead_ends(Task& task, const Symbols& symbols);

/// One mode for each kind of behaviour that allowed inputs reach.
Task smallest(const Task& task, const Symbols& symbols);

/// The automaton of the prohibitions alone, over the inputs that `task` ever allows. Unlike a
/// result of with_rules, it also follows steps that it forbids. If such a step leaves no way to
/// keep the rules, it starts afresh.
Task make_guard(const Task& task, const Symbols& symbols,
                const std::vector<Prohibition>& prohibitions);

/// The first prohibition that some path through the controller's table breaks, or null. It reads
/// the rules themselves, so it does not share a fault of with_rules. Takes O(rules × edges).
const Prohibition* first_broken(const Controller& controller,
                                const std::vector<Prohibition>& prohibitions);

/// The controller's inputs that a prohibition forbids after themselves, whatever the answer. Only
/// with these can staying in a node, on a value that is no output at all, break a rule.
std::vector<Input> unrepeatable_inputs(const Controller& controller,
                                       const std::vector<Prohibition>& prohibitions);

}  // namespace xieta
