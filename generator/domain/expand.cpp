#include "domain/expand.hpp"

#include <algorithm>

#include "domain/error.hpp"
#include "support/numbering.hpp"

namespace xieta {
namespace {

/// Numbers the queues of inputs in flight, shortest first. A queue is full but after a reset.
class Queues {
 public:
  Queues(std::size_t inputs, std::size_t delay) : inputs_(inputs) {
    for (std::size_t length = 0; length < delay; ++length, full_ *= inputs) short_ += full_;
  }

  std::size_t size() const { return short_ + full_; }
  /// The input that reaches the plant when `sent` joins the queue.
  Input arriving(std::size_t queue, Input sent) const {
    return Input(queue < short_ ? inputs_ : ((queue - short_) * inputs_ + sent) / full_);
  }
  std::size_t after(std::size_t queue, Input sent) const {
    return queue < short_ ? queue * inputs_ + sent + 1
                          : short_ + ((queue - short_) * inputs_ + sent) % full_;
  }

 private:
  std::size_t inputs_;
  std::size_t short_ = 0;
  std::size_t full_ = 1;
};

/// Numbers the sets of inputs that some step is never followed by. Set 0 is empty.
struct AvoidedSets {
  explicit AvoidedSets(const Ensemble& ensemble) {
    sets({});
    for (const auto& [step, count, avoided, ends] : ensemble.origin.steps) {
      if (!avoided.empty()) by_step[{step.input, step.output}] = sets(avoided);
    }
  }
  std::size_t after(Step step) const {
    const auto found = by_step.find({step.input, step.output});
    return found == by_step.end() ? 0 : found->second;
  }

  Numbering<std::vector<Input>> sets;
  absl::flat_hash_map<std::pair<Input, Output>, std::size_t> by_step;
};

MeasuredModel product(const Fitted& fitted, const Symbols& symbols, const AvoidedSets& avoided) {
  const Model& model = fitted.model;
  if (fitted.delay == 0 && avoided.sets.size() == 1) return {model, fitted.means};
  require_expandable(fitted);
  const Queues queues(symbols.inputs.size(), fitted.delay);

  MeasuredModel result{{.symbols = symbols}};
  Model& wide = result.model;
  using Key = std::tuple<State, std::size_t, std::size_t>;  // with a queue and an avoided set
  Numbering<Key, State> keys;
  const auto number = [&](const auto& self, State state, std::size_t queue,
                          std::size_t set) -> State {
    if (!model.fallback.empty() && !keys.contains({state, queue, set})) {
      const State shorter = model.fallback[state];  // it must come first
      wide.fallback.push_back(shorter == state ? State(keys.size())
                                               : self(self, shorter, queue, set));
    }
    return keys({state, queue, set});
  };
  for (const auto& [state, probability] : model.start) {
    wide.start.push_back({number(number, state, 0, 0), probability});
  }
  std::vector<std::pair<Branch, std::size_t>> row;  // each with its place in `model`
  while (wide.size() < keys.size()) {
    const auto [state, queue, set] = keys[wide.size()];
    for (Input sent : symbols.inputs.all()) {
      const bool is_avoided = std::ranges::binary_search(avoided.sets.keys()[set], sent);
      const auto source = model.row(state, queues.arriving(queue, sent));
      row.clear();
      for (const Branch& old : source.first(model.row(state, sent).empty() ? 0 : source.size())) {
        Branch& branch = row.emplace_back(old, model.place(old)).first;
        branch.next =
            number(number, old.next, queues.after(queue, sent), avoided.after({sent, old.output}));
        if (is_avoided) branch.evidence = 0;
      }
      std::ranges::sort(row, {},
                        [](const auto& b) { return std::pair(b.first.output, b.first.next); });
      for (const auto& [branch, place] : row) {
        wide.branches.push_back(branch);
        for (const auto& [column, means] : fitted.means) {
          const std::size_t step = sent * symbols.outputs.size() + branch.output;
          const double more = fitted.delay > 0 ? fitted.sent_means.at(column)[step] : 0;
          result.means[column].push_back(std::isnan(more) ? 0 : means[place] + more);
        }
      }
      wide.end_row();
    }
    if (avoided.sets.size() > 1 && wide.branches.size() > max_expanded_branches) {
      throw BadInput(
          "the log avoids too many inputs for a model of this size to keep track of them; mix "
          "random inputs into it, or use a shorter delay");
    }
  }

  return result;
}

/// "The plant is one of these, with these odds." A controller for it does well on all of them, and
/// changes course when the plant contradicts the one that it was counting on.
MeasuredModel mixture(std::span<const Fitted> models, const Symbols& symbols,
                      const AvoidedSets& avoided) {
  // One that was fitted on a sample may have missed a very rare input, and then none can offer it.
  std::vector<bool> offered(symbols.inputs.size(), true);
  double total = 0;
  for (const Fitted& fitted : models) {
    total += fitted.weight;
    const std::vector<bool> own = offered_inputs(fitted.model);
    std::transform(offered.begin(), offered.end(), own.begin(), offered.begin(),
                   std::logical_and());
  }
  MeasuredModel result{{.symbols = symbols}};
  Model& mixed = result.model;
  for (std::size_t i = 0; i < models.size(); ++i) {
    const auto [part, means] = product(models[i], symbols, avoided);
    const std::size_t offset = mixed.size();
    mixed.components.resize(offset + part.size(), i);
    for (const auto& [state, probability] : part.start) {
      mixed.start.push_back({State(offset + state), probability * models[i].weight / total});
    }
    for (const auto& [state, input, row] : part.all_rows()) {
      for (const Branch& branch : row.first(offered[input] ? row.size() : 0)) {
        mixed.branches.emplace_back(branch).next = State(offset + branch.next);
        for (const auto& [column, values] : means)
          result.means[column].push_back(values[part.place(branch)]);
      }
      mixed.end_row();
    }
  }
  return result;
}

}  // namespace

double expanded_branches(const Fitted& fitted) {
  const Model& model = fitted.model;
  return expanded_branches(model.branches.size(), model.symbols.inputs.size() - 1, fitted.delay);
}

void require_expandable(const Fitted& fitted) {
  if (fitted.delay == 0 || expanded_branches(fitted) <= max_expanded_branches) return;
  throw BadInput("{} inputs in flight make over {} branches; use a shorter delay or history",
                 fitted.delay, max_expanded_branches);
}

MeasuredModel expanded(std::span<const Fitted> models, const Ensemble& ensemble,
                       const Symbols& symbols) {
  const AvoidedSets avoided(ensemble);
  MeasuredModel own = models.size() == 1 ? product(models.front(), ensemble.symbols, avoided)
                                         : mixture(models, ensemble.symbols, avoided);
  if (symbols == ensemble.symbols) return own;
  std::vector<std::size_t> sources;
  MeasuredModel renumbered{with_symbols(own.model, symbols, &sources)};
  for (const auto& [column, means] : own.means) {
    for (const std::size_t source : sources) renumbered.means[column].push_back(means[source]);
  }
  return renumbered;
}

}  // namespace xieta
