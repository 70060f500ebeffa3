#include "learn/merge/red_blue.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/evidence.hpp"
#include "learn/merge/prefix_tree.hpp"

namespace xieta {
namespace {

using Index = PrefixTree::Index;

constexpr std::size_t max_states = 400;
/// Futures are compared breadth first, on at most this many pairs of nodes.
constexpr std::size_t max_pairs = 2'000;
constexpr std::uint16_t unplaced = 0xFFFF;

struct Verdict {
  double likeness = 0;  ///< Log Bayes factor for "all rows are the same" against "all differ".
  double conflict = 0;  ///< Log Bayes factor for "some rows differ" against "all are the same".
};

class RedBlue {
 public:
  RedBlue(const Traces& episodes, const MergeSettings& settings)
      : order_(events_by_input(episodes)),
        prior_(reordered(base_rates(episodes)), settings.concentration),
        tolerance_(settings.tolerance),
        arrivals_(order_.size()),
        loops_(episodes.symbols.inputs.size()) {
    std::vector<Event> renumbered(order_.size());
    for (Event event : ids<Event>(order_.size())) {
      renumbered[order_[event]] = event;
      inputs_.push_back(episodes.steps[order_[event]].input);
    }
    for (const Run& run : episodes.runs) tree_.add(run.events, renumbered);
    state_of_.assign(tree_.size(), unplaced);
    promote(0);
  }

  Automaton run() {
    while (const auto blue = commonest_blue()) place(blue->first, blue->second);
    Automaton automaton(reds_.size(), order_.size());
    for (std::size_t state = 0; state < reds_.size(); ++state) {
      for (Index edge = tree_[reds_[state]].first; edge != PrefixTree::none;
           edge = tree_[edge].sibling) {
        automaton[state][order_[tree_[edge].event]] = state_of_[edge];
      }
    }
    return automaton;
  }

 private:
  static std::vector<Event> events_by_input(const Traces& traces) {
    std::vector<Event> order;
    for (Event event : ids<Event>(traces.steps.size())) order.push_back(event);
    std::ranges::sort(order, {}, [&](Event e) {
      return std::pair(traces.steps[e].input, traces.steps[e].output);
    });
    return order;
  }

  std::vector<double> reordered(const std::vector<double>& by_event) const {
    std::vector<double> result(order_.size());
    std::ranges::transform(order_, result.begin(), [&](Event event) { return by_event[event]; });
    return result;
  }

  Index follow(Index edge) const {
    return state_of_[edge] == unplaced ? edge : reds_[state_of_[edge]];
  }

  void promote(Index node) {
    state_of_[node] = reds_.size();
    reds_.push_back(node);
    popularity_.push_back(0);
  }

  /// A state, and an edge out of it that leads to no state yet.
  std::optional<std::pair<std::size_t, Index>> commonest_blue() const {
    std::optional<std::pair<std::size_t, Index>> best;
    for (std::size_t state = 0; state < reds_.size(); ++state) {
      for (Index edge = tree_[reds_[state]].first; edge != PrefixTree::none;
           edge = tree_[edge].sibling) {
        if (state_of_[edge] == unplaced &&
            (!best || tree_[edge].count > tree_[best->second].count)) {
          best = {state, edge};
        }
      }
    }
    return best;
  }

  /// Where an event is likely to lead, going by the edges placed so far: back to its source, to
  /// where it has led before, or to a state that much leads to. This decides when evidence is thin.
  std::vector<double> prior_odds(std::size_t source, Event event) const {
    const double edges = std::reduce(popularity_.begin(), popularity_.end());
    const auto& arrivals = arrivals_[event];
    const auto [stayed, placed] = loops_[inputs_[event]];
    const double stay = (arrivals.loops + (stayed + 1.0) / (placed + 3)) /
                        (arrivals.loops + arrivals.targets.size() + 1);

    const double move = (1 - stay) / (arrivals.targets.size() + 1);
    std::vector<double> odds(reds_.size());
    for (std::size_t state = 0; state < odds.size(); ++state) {
      odds[state] = move * (popularity_[state] + 1) / (edges + odds.size());
    }
    for (const std::size_t state : arrivals.targets) odds[state] += move;
    odds[source] += stay;
    return odds;
  }

  void place(std::size_t source, Index blue) {
    const Event event = tree_[blue].event;
    const std::vector<double> odds = prior_odds(source, event);
    std::size_t target = reds_.size();
    double best = -HUGE_VAL;
    const bool full = reds_.size() == max_states;
    for (std::size_t state = 0; state < reds_.size(); ++state) {
      state_of_[blue] = state;  // the future may pass through this very edge
      const auto [likeness, conflict] = compare(reds_[state], blue);
      const double score = full ? -conflict : likeness + std::log(odds[state]);
      if ((full || conflict < tolerance_) && score > best) {
        std::tie(best, target) = std::pair(score, state);
      }
    }
    if (target == reds_.size()) {
      promote(blue);
    } else {
      state_of_[blue] = target;
      tree_.fold(reds_[target], blue, [&](Index edge) { return follow(edge); });
    }
    auto& [stayed, placed] = loops_[inputs_[event]];
    ++placed;
    if (target == source) {
      ++stayed;
      ++arrivals_[event].loops;
    } else {
      ++popularity_[target];
      arrivals_[event].targets.push_back(target);
    }
  }

  Verdict compare(Index red, Index blue) {
    Verdict verdict;
    std::size_t rows = 0;
    double odds = 1;
    const double hopeless = std::exp(tolerance_) * max_pairs;  // more than all agreement could undo
    pairs_.assign(1, {red, blue});
    for (std::size_t i = 0; i < std::min(pairs_.size(), max_pairs) && odds < hopeless; ++i) {
      Index a = tree_[pairs_[i].first].first;
      for (Index b = tree_[pairs_[i].second].first; b != PrefixTree::none;) {
        const std::optional<double> likeness = compare_row(a, b);
        if (!likeness) continue;
        // The prior odds that just this row differs. They fall, or much agreement would hide a
        // conflict.
        const double differs = 1.0 / (5 + rows++);
        verdict.likeness += *likeness;
        odds *= 1 - differs + differs * std::exp(std::min(-*likeness, 100.0));
      }
    }
    verdict.conflict = std::log(odds);
    return verdict;
  }

  /// Compares the edges of `b`'s input, moves both past them, and queues the pairs that they lead
  /// to.
  std::optional<double> compare_row(Index& a, Index& b) {
    const Input input = inputs_[tree_[b].event];
    const auto in_row = [&](Index edge) {
      return edge != PrefixTree::none && inputs_[tree_[edge].event] == input;
    };
    while (a != PrefixTree::none && inputs_[tree_[a].event] < input) a = tree_[a].sibling;
    std::size_t total_a = 0, total_b = 0;
    double likeness = 0;
    for (; in_row(b); b = tree_[b].sibling) {
      const auto [sibling, first, count, event] = tree_[b];
      for (; in_row(a) && tree_[a].event < event; a = tree_[a].sibling) total_a += tree_[a].count;
      total_b += count;
      if (!in_row(a) || tree_[a].event != event) continue;
      likeness += prior_.cell(event, tree_[a].count + count) - prior_.cell(event, tree_[a].count) -
                  prior_.cell(event, count);
      if (first != PrefixTree::none) pairs_.emplace_back(follow(a), b);
    }
    for (; in_row(a); a = tree_[a].sibling) total_a += tree_[a].count;
    if (total_a == 0) return std::nullopt;
    return likeness - prior_.total(total_a + total_b) + prior_.total(total_a) +
           prior_.total(total_b);
  }

  struct Arrivals {
    std::size_t loops = 0;
    std::vector<std::size_t> targets;
  };

  std::vector<Event> order_;   ///< The log's number for each event of the tree.
  std::vector<Input> inputs_;  ///< By event of the tree.
  Dirichlet prior_;
  double tolerance_;

  PrefixTree tree_;
  std::vector<Index> reds_;                                 ///< The node of each state.
  std::vector<std::uint16_t> state_of_;                     ///< By edge.
  std::vector<Arrivals> arrivals_;                          ///< By event.
  std::vector<std::pair<std::size_t, std::size_t>> loops_;  ///< By input: loops, and edges placed.
  std::vector<double> popularity_;                          ///< By state: the edges into it.
  std::vector<std::pair<Index, Index>> pairs_;
};

}  // namespace

Automaton merge_states(const Traces& episodes, const MergeSettings& settings) {
  return RedBlue(episodes, settings).run();
}

}  // namespace xieta
