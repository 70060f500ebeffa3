#include "learn/window/choose.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "learn/delay.hpp"
#include "learn/evidence.hpp"
#include "learn/held_out.hpp"
#include "learn/window/count.hpp"

namespace xieta {
namespace {

constexpr std::size_t max_depth = 24;
constexpr std::size_t steps_to_compare = 20'000;
constexpr std::size_t steps_to_grow = 150'000;

/// Of the Dirichlet priors that a history's evidence is averaged over: nearly certain answers,
/// uncertain ones, and ones near the base rates.
constexpr std::array concentrations{0.1, 2.0, 50.0};
/// The prior cost of a longer history, in nats.
constexpr double cost_of_extending = 1.5;
constexpr std::size_t fewest_to_extend = 4;

/// The context tree with the most evidence, for each input that the window sees.
class ContextSearch {
 public:
  ContextSearch(const Traces& traces, const Window& window) : traces_(traces), window_(window) {
    // Where the current input is not seen, all its events count as those of one input.
    std::vector<std::optional<Event>> first_with(traces.symbols.outputs.size());
    for (Event event : ids<Event>(traces.steps.size())) {
      auto& first = first_with[traces.steps[event].output];
      if (!first) first = event;
      outcome_.push_back(window.sees_current_input() ? event : *first);
    }
    std::vector<std::vector<Position>> groups(traces.symbols.inputs.size());
    std::vector<double> rates(outcome_.size(), 1e-9);
    for (const Run& run : traces.runs) {
      for (std::size_t t = 0; t < run.events.size(); ++t) {
        const Input input =
            window.sees_current_input() ? traces.steps[run.events[t]].input : Input(0);
        groups[input].push_back({&run.events[t], static_cast<std::uint32_t>(depths_.size()),
                                 static_cast<std::uint8_t>(std::min(t, max_depth)),
                                 run.from_reset});
        depths_.push_back(0);
        ++rates[outcome_[run.events[t]]];
      }
    }
    for (Event event : ids<Event>(rates.size())) {
      rates[event] /= std::max<std::size_t>(
          groups[window.sees_current_input() ? traces.steps[event].input : Input(0)].size(), 1);
    }
    for (const double concentration : concentrations) priors_.emplace_back(rates, concentration);
    counts_.resize(rates.size());
    for (auto& group : groups) evidence_ += grow(group, 0);
  }

  double evidence_per_step() const { return evidence_ / depths_.size(); }

  /// With no history longer than `longest`.
  HistoryTree tree(std::size_t longest) const {
    // A history can only be reached from one that is at most a step shorter.
    std::vector<std::uint8_t> depths = depths_;
    for (std::size_t i = depths.size(); i-- > 1;) {
      depths[i - 1] = std::max<int>(depths[i - 1], depths[i] - 1);
    }
    HistoryTree tree(window_, false);
    auto depth = depths.begin();
    for (const auto& [events, from_reset] : traces_.runs) {
      for (std::size_t t = 0; t < events.size(); ++t, ++depth) {
        History history(0);
        for (std::size_t age = 0; age < std::min<std::size_t>(*depth, longest); ++age) {
          tree.split(history);
          if (age == t) break;
          history = tree.extend(history, token(window_, traces_.steps[events[t - 1 - age]], age));
        }
      }
    }
    return tree;
  }

 private:
  struct Position {
    const Event* event;
    std::uint32_t index;
    std::uint8_t past;  ///< Steps before it in its run, up to max_depth.
    bool from_reset;
    Token older = 0;
  };

  /// The evidence for one distribution, averaged over the priors, and whether it is of a single
  /// output.
  std::pair<double, bool> leaf(std::span<const Position> positions) {
    for (const Position& position : positions) {
      if (counts_[outcome_[*position.event]]++ == 0) seen_.push_back(outcome_[*position.event]);
    }
    std::array<double, concentrations.size()> evidence{};
    for (std::size_t i = 0; i < evidence.size(); ++i) {
      evidence[i] = -priors_[i].total(positions.size());
      for (const Event event : seen_) evidence[i] += priors_[i].cell(event, counts_[event]);
    }
    const double most = std::ranges::max(evidence);
    double mean = 0;
    for (const double each : evidence) mean += std::exp(each - most) / evidence.size();
    const bool certain = seen_.size() <= 1;
    for (const Event event : seen_) counts_[event] = 0;
    seen_.clear();
    return {most + std::log(mean), certain};
  }

  double grow(std::span<Position> positions, std::size_t depth) {
    const auto [stay, certain] = leaf(positions);
    double split = -HUGE_VAL;
    if (!certain && positions.size() >= fewest_to_extend && depth < window_.depth() &&
        positions.front().past >= depth) {
      constexpr Token unknown = reset_token - 1;
      for (Position& p : positions) {
        p.older = p.past > depth ? token(window_, traces_.steps[*(p.event - 1 - depth)], depth)
                  : p.from_reset ? reset_token
                                 : unknown;
      }
      std::ranges::sort(positions, {}, &Position::older);
      split = -cost_of_extending;
      for (auto begin = positions.begin(); begin != positions.end();) {
        const auto end = std::find_if(begin, positions.end(),
                                      [&](const Position& p) { return p.older != begin->older; });
        split += grow({begin, end}, depth + 1);
        begin = end;
      }
    }
    if (split > stay) return split;
    for (const Position& position : positions) depths_[position.index] = depth;
    return stay;
  }

  const Traces& traces_;
  Window window_;
  std::vector<Event> outcome_;
  std::vector<Dirichlet> priors_;
  std::vector<std::uint32_t> counts_;
  std::vector<Event> seen_;
  std::vector<std::uint8_t> depths_;  ///< By position: the length of its history.
  double evidence_ = 0;
};

/// Where inputs do nothing, a delay that chance suggested would win just by hiding the current one.
bool needs_inputs(const Traces& traces, const Window& window, double evidence_per_step) {
  constexpr double nats_by_chance = 6;  // for the luckiest of some thirty lags
  const ContextSearch without_inputs(traces, {0, window.outputs, window.delay});
  return (evidence_per_step - without_inputs.evidence_per_step()) * traces.length() >
         nats_by_chance;
}

/// The best tree, cut as short as the limit on branches demands, but not to nothing. `traces` have
/// their delay taken out, and `inputs` can be in flight.
std::optional<HistoryTree> affordable_tree(const Traces& traces, const Window& window,
                                           std::size_t inputs) {
  const std::size_t in_flight = window.steps_in_flight();
  const ContextSearch search(traces, window);
  for (std::size_t longest = max_depth; longest > 0;) {
    HistoryTree tree = search.tree(longest);
    longest = std::max<std::size_t>(tree.window_used().depth(), 1) - 1;
    // A smoothed model has up to a branch for each history and event.
    const std::size_t branches = count_histories(traces, tree).model.size() * traces.steps.size();
    if (branches <= branch_budget(inputs, in_flight)) return tree;
    if (longest == 0 && in_flight > 0 && delay_fits(branches, inputs, in_flight)) return tree;
  }
  return std::nullopt;
}

}  // namespace

HistoryTree choose_histories(const Traces& traces, std::optional<std::size_t> delay) {
  const Traces part = sample(traces, steps_to_compare);
  std::vector<std::size_t> delays{delay.value_or(0)};
  if (const std::size_t apparent = delay ? 0 : apparent_delay(traces); apparent > 0) {
    delays.push_back(apparent);
  }

  std::vector<std::pair<double, Window>> ranked;
  for (const std::size_t k : delays) {
    const Traces shifted = without_delay(part, Window{1, 0, k}.steps_in_flight());
    for (const std::size_t inputs : {std::size_t{1}, std::size_t{2}, max_depth}) {
      for (const std::size_t outputs : {std::size_t{0}, std::size_t{1}, max_depth - 1}) {
        const Window window{inputs, outputs, k};
        const double evidence = ContextSearch(shifted, window).evidence_per_step();
        if (!delay && k > 1 && !needs_inputs(shifted, window, evidence)) continue;
        // Windows that hold the same tree tie but for rounding, and then the first is the simplest.
        ranked.emplace_back(evidence - 1e-9 * ranked.size(), window);
      }
    }
  }
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, Window>::first);
  for (const auto& [evidence, window] : ranked) {
    const Traces shifted = without_delay(sample(traces, steps_to_grow), window.steps_in_flight());
    if (auto tree = affordable_tree(shifted, window, traces.symbols.inputs.size())) {
      return std::move(*tree);
    }
  }
  return {Window{1, 0, delay.value_or(0)}, true};
}

}  // namespace xieta
