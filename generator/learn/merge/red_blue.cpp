#include "learn/merge/merge.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/evidence.hpp"
#include "learn/merge/prefix_tree.hpp"

namespace xieta {
namespace {

using Index = PrefixTree::Index;

/// Futures are compared breadth first, on at most this many pairs of nodes.
constexpr std::size_t max_pairs = 2'000;
/// Most nodes were passed at most this often, and comparing those needs no logarithms.
constexpr std::size_t few_steps = 8;

/// The first row that is compared differs with a prior chance of one in this many.
constexpr double rows_per_conflict = 5;
/// Before any is placed, one edge in this many is expected to be a loop.
constexpr double edges_per_loop = 3;

struct Match {
  double likeness = 0;  ///< Log Bayes factor for "all rows are the same" against "all differ".
  double conflict = 0;  ///< Log Bayes factor for "some rows differ" against "all are the same".
};

class RedBlue {
 public:
  RedBlue(const Traces& episodes, const MergeSettings& settings)
      : order_(events_by_step(episodes)),
        prior_(reordered(base_rates(episodes)), settings.concentration),
        tolerance_(settings.tolerance),
        most_states_(settings.most_states),
        tree_(episodes, renumbered()),
        arrivals_(order_.size()),
        loops_(episodes.symbols.inputs.size()),
        first_events_(loops_.size()) {
    for (Event event : ids<Event>(order_.size())) {
      const Input input = episodes.steps[order_[event]].input;
      if (inputs_.empty() || inputs_.back() != input) first_events_[input] = event;
      inputs_.push_back(input);
    }
  }

  Automaton run() {
    while (const auto blue = tree_.commonest_blue()) place(blue->source, blue->edge);
    Automaton automaton(tree_.states(), order_.size());
    for (std::size_t state = 0; state < tree_.states(); ++state) {
      for (Index edge = tree_[tree_.node_of(state)].first; edge != PrefixTree::none;
           edge = tree_[edge].sibling) {
        automaton[state][order_[tree_[edge].event]] = tree_[edge].state;
      }
    }
    return automaton;
  }

 private:
  std::vector<double> reordered(const std::vector<double>& by_event) const {
    std::vector<double> result(order_.size());
    std::ranges::transform(order_, result.begin(), [&](Event event) { return by_event[event]; });
    return result;
  }

  std::vector<Event> renumbered() const {
    std::vector<Event> places(order_.size());
    for (Event event : ids<Event>(order_.size())) places[order_[event]] = event;
    return places;
  }

  /// Where an event is likely to lead, going by the edges placed so far: back to its source, to
  /// where it has led before, or to a state that much leads to. This decides when evidence is thin.
  std::vector<double> prior_odds(std::size_t source, Event event) const {
    const double edges = std::reduce(popularity_.begin(), popularity_.end());
    const auto& arrivals = arrivals_[event];
    const auto [stayed, placed] = loops_[inputs_[event]];
    const double stay = (arrivals.loops + (stayed + 1.0) / (placed + edges_per_loop)) /
                        (arrivals.loops + arrivals.targets.size() + 1);

    const double move = (1 - stay) / (arrivals.targets.size() + 1);
    std::vector<double> odds(tree_.states());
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
    std::size_t target = tree_.states();
    double best = -HUGE_VAL;
    const bool full = tree_.states() >= most_states_;
    for (std::size_t state = 0; state < tree_.states(); ++state) {
      tree_.point(blue, state);  // the future may pass through this very edge
      const auto [likeness, conflict] = compare(tree_.node_of(state), blue);
      const double score = full ? -conflict : likeness + std::log(odds[state]);
      if ((full || conflict < tolerance_) && score > best) {
        std::tie(best, target) = std::pair(score, state);
      }
    }
    if (target == tree_.states()) {
      tree_.promote(blue);
      popularity_.push_back(0);
    } else {
      tree_.merge(blue, target);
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

  Match compare(Index red, Index blue) {
    Match match;
    std::size_t rows = 0;
    double odds = 1, agreement = 1;
    const double hopeless = std::exp(tolerance_) * max_pairs;  // more than all agreement could undo
    pairs_.assign(1, {red, blue});
    for (std::size_t i = 0; i < std::min(pairs_.size(), max_pairs) && odds < hopeless; ++i) {
      Index a = tree_[pairs_[i].first].first;
      const PrefixTree::Edge& other = tree_[pairs_[i].second];
      for (Index b = other.first; b != PrefixTree::none;) {
        a = tree_.skip_to(pairs_[i].first, a, first_events_[inputs_[tree_[b].event]]);
        const std::optional<double> factor = compare_row(a, b, other.count <= few_steps);
        if (!factor) continue;
        // The prior odds that just this row differs. They fall, or much agreement would hide a
        // conflict.
        const double differs = 1.0 / (rows_per_conflict + rows++);
        odds *= 1 - differs + differs / *factor;
        agreement *= *factor;
        if (agreement > 1e100) match.likeness += std::log(std::exchange(agreement, 1));
      }
    }
    match.likeness += std::log(agreement);
    match.conflict = std::log(odds);
    return match;
  }

  /// Compares the edges of `b`'s input, moves both past them, and queues the pairs that they lead
  /// to. Returns the Bayes factor for "the same", if both have the input.
  std::optional<double> compare_row(Index& a, Index& b, bool few) {
    const Input input = inputs_[tree_[b].event];
    const auto in_row = [&](Index edge) {
      return edge != PrefixTree::none && inputs_[tree_[edge].event] == input;
    };
    std::size_t total_a = 0, total_b = 0;
    double factor = 1, likeness = 0;
    for (; in_row(b); b = tree_[b].sibling) {
      const auto [sibling, first, count, event, state] = tree_[b];
      for (; in_row(a) && tree_[a].event < event; a = tree_[a].sibling) total_a += tree_[a].count;
      total_b += count;
      if (!in_row(a) || tree_[a].event != event) continue;
      const std::size_t own = tree_[a].count;
      if (few) {
        factor *= prior_.cell_gain(event, own, count);
      } else {
        likeness +=
            prior_.cell(event, own + count) - prior_.cell(event, own) - prior_.cell(event, count);
      }
      if (first != PrefixTree::none) pairs_.emplace_back(tree_.follow(a), b);
    }
    for (; in_row(a); a = tree_[a].sibling) total_a += tree_[a].count;
    if (total_a == 0) return std::nullopt;
    if (few) return factor / prior_.total_gain(total_a, total_b);
    likeness -= prior_.total(total_a + total_b) - prior_.total(total_a) - prior_.total(total_b);
    return std::exp(std::clamp(likeness, -100.0, 400.0));
  }

  struct Arrivals {
    std::size_t loops = 0;
    std::vector<std::size_t> targets;
  };

  std::vector<Event> order_;   ///< The log's number for each event of the tree.
  std::vector<Input> inputs_;  ///< By event of the tree.
  Dirichlet prior_;
  double tolerance_;
  std::size_t most_states_;

  PrefixTree tree_;
  std::vector<Arrivals> arrivals_;                          ///< By event.
  std::vector<std::pair<std::size_t, std::size_t>> loops_;  ///< By input: loops, and edges placed.
  std::vector<Event> first_events_;                         ///< By input.
  std::vector<double> popularity_{0};                       ///< By state: the edges into it.
  std::vector<std::pair<Index, Index>> pairs_;
};

}  // namespace

std::vector<Event> events_by_step(const Traces& traces) {
  std::vector<Event> order;
  for (Event event : ids<Event>(traces.steps.size())) order.push_back(event);
  std::ranges::sort(
      order, {}, [&](Event e) { return std::pair(traces.steps[e].input, traces.steps[e].output); });
  return order;
}

Automaton merge_states(const Traces& episodes, const MergeSettings& settings) {
  return RedBlue(episodes, settings).run();
}

}  // namespace xieta
