#include "domain/expand.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "domain/error.hpp"
#include "support/matrix.hpp"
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
    for (const auto& [step, count, avoided] : ensemble.origin.steps) {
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

/// The reachable triples of the model's state, the queue and the avoided set.
class Triples {
 public:
  struct Triple {
    State state;
    std::size_t queue, avoided;
  };

  Triples(const Model& model, std::size_t queues)
      : model_(model), firsts_(queues, model.size(), none) {}

  State operator()(Triple triple) {
    std::uint32_t& first = firsts_[triple.queue][triple.state];
    for (std::uint32_t i = first; i != none; i = siblings_[i]) {
      if (found[i].avoided == triple.avoided) return State(i);
    }
    if (!model_.fallback.empty()) {
      const State shorter = model_.fallback[triple.state];
      fallback.push_back(shorter == triple.state
                             ? State(found.size())
                             : (*this)({shorter, triple.queue, triple.avoided}));
    }
    siblings_.push_back(std::exchange(first, found.size()));
    found.push_back(triple);
    return State(first);
  }

  std::vector<Triple> found;
  std::vector<State> fallback;

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  const Model& model_;
  Matrix<std::uint32_t> firsts_;         ///< By queue and state: the head of a list of triples.
  std::vector<std::uint32_t> siblings_;  ///< By triple: the next in its list.
};

MeasuredModel product(const Fitted& fitted, const Symbols& symbols, const AvoidedSets& avoided) {
  const Model& model = fitted.model;
  if (fitted.delay == 0 && avoided.sets.size() == 1) return {model, fitted.means};
  require_expandable(fitted);
  const Queues queues(symbols.inputs.size(), fitted.delay);
  Triples number(model, queues.size());
  MeasuredModel result{{.symbols = symbols}};
  Model& wide = result.model;
  for (const auto& [state, probability] : model.start) {
    wide.start.push_back({number({state, 0, 0}), probability});
  }
  std::vector<std::pair<Branch, std::size_t>> row;  // each with its place in `model`
  while (wide.size() < number.found.size()) {
    const auto [state, queue, set] = number.found[wide.size()];
    for (Input sent : symbols.inputs.all()) {
      const bool is_avoided = std::ranges::binary_search(avoided.sets.keys()[set], sent);
      const auto source = model.row(state, queues.arriving(queue, sent));
      row.clear();
      for (const Branch& old : source.first(model.row(state, sent).empty() ? 0 : source.size())) {
        Branch& branch = row.emplace_back(old, &old - model.branches.data()).first;
        branch.next =
            number({old.next, queues.after(queue, sent), avoided.after({sent, old.output})});
        if (is_avoided) branch.evidence = 0;
      }
      std::ranges::sort(row, {},
                        [](const auto& b) { return std::pair(b.first.output, b.first.next); });
      for (const auto& [branch, place] : row) {
        wide.branches.push_back(branch);
        for (const auto& [column, means] : fitted.means) {
          const std::size_t step = sent * symbols.outputs.size() + branch.output;
          result.means[column].push_back(
              means[place] + (fitted.delay > 0 ? fitted.sent_means.at(column)[step] : 0));
        }
      }
      wide.end_row();
    }
    if (avoided.sets.size() > 1 && wide.branches.size() > 2 * max_expanded_branches) {
      throw BadInput(
          "the log avoids too many inputs for a model of this size to keep track of them; mix "
          "random inputs into it, or use a shorter delay");
    }
  }
  wide.fallback = std::move(number.fallback);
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
    for (Input input : symbols.inputs.all()) {
      if (fitted.model.row(State(0), input).empty()) offered[input] = false;
    }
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
    for (std::size_t row = 0; row + 1 < part.row_starts.size(); ++row) {
      for (std::size_t b = part.row_starts[row];
           offered[row % offered.size()] && b < part.row_starts[row + 1]; ++b) {
        mixed.branches.emplace_back(part.branches[b]).next = State(offset + part.branches[b].next);
        for (const auto& [column, values] : means) result.means[column].push_back(values[b]);
      }
      mixed.end_row();
    }
  }
  return result;
}

}  // namespace

double expanded_branches(double branches, std::size_t inputs, std::size_t delay) {
  return branches * std::pow(inputs, delay);
}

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
