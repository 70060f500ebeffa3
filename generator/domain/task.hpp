#pragma once

#include <optional>
#include <vector>

#include "domain/model.hpp"
#include "domain/traces.hpp"

namespace xieta {

/// What the user wants: a discount, and an automaton over steps that pays rewards and forbids
/// inputs. It starts in mode 0, and every mode allows at least one input.
class Task {
 public:
  struct Move {
    double reward = 0;
    Mode next;
  };

  /// Pays nothing and allows everything.
  Task(const Symbols& symbols, double discount, std::size_t modes = 1);
  /// Throws BadInput if a task of that size would be past the limit.
  static void check_size(const Symbols& symbols, std::size_t modes);

  double discount() const { return discount_; }
  std::size_t size() const { return allowed_.size() / inputs_; }
  auto modes() const { return ids<Mode>(size()); }

  const Move& move(Mode mode, Step step) const { return moves_[index(mode, step)]; }
  Move& move(Mode mode, Step step) { return moves_[index(mode, step)]; }
  bool allows(Mode mode, Input input) const { return allowed_[mode * inputs_ + input]; }
  std::optional<Input> first_allowed(Mode mode) const;
  /// `wanted` if it is allowed, and otherwise the first that is. There must be one.
  Input allowed_for(Mode mode, Input wanted) const {
    return allows(mode, wanted) ? wanted : first_allowed(mode).value();
  }
  bool ever_allows(Input input) const;
  void forbid(Mode mode, Input input) { allowed_[mode * inputs_ + input] = false; }

  /// The same automaton with its rewards times `weight`, at another discount.
  Task reweighted(double weight, double discount) const {
    Task result = *this;
    result.discount_ = discount;
    for (Move& move : result.moves_) move.reward *= weight;
    return result;
  }

  /// The same with `amount` taken off every reward.
  Task lowered(double amount) const {
    Task result = *this;
    for (Move& move : result.moves_) move.reward -= amount;
    return result;
  }

  /// The state of with_task(model, *this) that pairs these two.
  State pair(State state, Mode mode) const { return State(state * size() + mode); }

 private:
  std::size_t index(Mode mode, Step step) const {
    return (mode * inputs_ + step.input) * outputs_ + step.output;
  }

  double discount_;
  std::size_t inputs_;
  std::size_t outputs_;
  std::vector<Move> moves_;
  std::vector<bool> allowed_;
};

/// The model times the task's automaton: the task's rewards are added to the model's own, and
/// forbidden inputs have empty rows. It has no fallbacks; ask the model's Successors instead.
Model with_task(const Model& model, const Task& task);

}  // namespace xieta
