#include "learn/merge/merge.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "learn/held_out.hpp"
#include "learn/smooth.hpp"
#include "support/plural.hpp"

namespace xieta {
namespace {

/// The prefix tree holds at most this much of the log. All of it is counted afterwards.
constexpr std::size_t steps_to_merge = 1'000'000;

/// The short run of events that best stands in for a reset: one that is common, and after which the
/// next output is most certain, since that suggests that it pins the state down.
std::vector<Event> choose_anchor(const Traces& traces) {
  constexpr std::size_t max_length = 4;
  constexpr std::size_t longest_gap = 60;
  constexpr std::size_t steps_to_search = 20'000;
  const Traces part = sample(traces, steps_to_search);
  std::map<std::vector<Event>, std::map<Event, double>> followers;
  for (const auto& [events, from_reset] : part.runs) {
    for (std::size_t t = 1; t < events.size(); ++t) {
      for (std::size_t length = 1; length <= std::min(t, max_length); ++length) {
        ++followers[{events.begin() + (t - length), events.begin() + t}][events[t]];
      }
    }
  }
  std::vector<Event> anchor;
  double best = -HUGE_VAL;
  for (const auto& [word, counts] : followers) {
    std::map<Input, double> totals;
    double total = 0;
    for (const auto& [event, count] : counts) {
      totals[traces.steps[event].input] += count;
      total += count;
    }
    double certainty = 0;
    for (const auto& [event, count] : counts) {
      certainty += count / total * std::log(count / (totals[traces.steps[event].input] + 1));
    }
    certainty -= std::max(0.0, part.length() / total / longest_gap - 1);
    if (certainty > best) std::tie(best, anchor) = std::pair(certainty, word);
  }
  return anchor;
}

/// Cuts runs after each occurrence of `anchor`, and drops what comes before the first.
Traces cut_at(const Traces& traces, const std::vector<Event>& anchor) {
  constexpr std::ptrdiff_t shortest = 12;
  Traces episodes{traces.symbols, traces.steps, {}, traces.storage};
  for (const auto& [events, from_reset] : traces.runs) {
    const auto after_anchor = [&, &all = events](auto from) {
      const auto found = std::search(from, all.end(), anchor.begin(), anchor.end());
      return found == all.end() ? found : found + anchor.size();
    };
    for (auto begin = after_anchor(events.begin()); begin != events.end();) {
      const auto end = after_anchor(begin + std::min(shortest, events.end() - begin));
      episodes.runs.push_back({{begin, end}, true});
      begin = end;
    }
  }
  return episodes;
}

/// The runs that begin at a reset or, if those are few and long, stand-ins for them.
Traces episodes_of(const Traces& traces, bool use_resets) {
  Traces episodes = sample(traces, steps_to_merge);
  if (!use_resets) return cut_at(episodes, choose_anchor(traces));
  std::erase_if(episodes.runs, [](const Run& run) { return !run.from_reset; });
  return episodes;
}

/// Adds state 0, which knows nothing, and sends each event from it where the event most often
/// leads.
Matrix<State> completed(const Automaton& automaton, const Traces& episodes) {
  Matrix<std::uint32_t> arrivals(automaton.columns(), automaton.rows() + 1);
  for (const Run& run : episodes.runs) {
    std::size_t state = 0;
    for (const Event event : run.events) {
      state = automaton[state][event].value();
      ++arrivals[event][state + 1];
    }
  }
  Matrix<State> next(automaton.rows() + 1, automaton.columns());
  for (Event event : ids<Event>(next.columns())) {
    next[0][event] = State(std::ranges::max_element(arrivals[event]) - arrivals[event].begin());
  }
  for (std::size_t state = 0; state < automaton.rows(); ++state) {
    for (Event event : ids<Event>(next.columns())) {
      const auto known = automaton[state][event];
      next[state + 1][event] = known ? State(*known + 1) : next[0][event];
    }
  }
  return next;
}

Model count_steps(const Traces& traces, const Matrix<State>& next, State after_reset) {
  Matrix<double> counts(next.rows(), next.columns());
  for (const Run& run : traces.runs) {
    State state = run.from_reset ? after_reset : State(0);
    for (const Event event : run.events) {
      ++counts[0][event];
      if (state != 0) ++counts[state][event];
      state = next[state][event];
    }
  }
  const std::vector<Event> events = events_by_step(traces);

  Model model{.symbols = traces.symbols,
              .start = {{after_reset, 1}},
              .fallback = std::vector(next.rows(), State(0))};
  for (State state : ids<State>(next.rows())) {
    auto event = events.begin();
    for (Input input : traces.symbols.inputs.all()) {
      for (; event != events.end() && traces.steps[*event].input == input; ++event) {
        if (const double count = counts[state][*event]; count > 0) {
          model.branches.push_back({traces.steps[*event].output, next[state][*event], 0, 0, count});
        }
      }
      model.end_row();
    }
  }
  return model;
}

}  // namespace

Learned learn_merged(const Traces& traces, const MergeSettings& settings) {
  const std::size_t resets = std::ranges::count_if(traces.runs, &Run::from_reset);
  // Episodes serve as they are if each is at most this many times as long as they are many.
  constexpr std::size_t longest_per_episode = 16;
  const bool use_resets = resets * resets >= traces.length() / longest_per_episode && resets > 0;
  const Traces episodes = episodes_of(traces, use_resets);
  const Automaton automaton = merge_states(episodes, settings);
  const Model model =
      count_steps(traces, completed(automaton, episodes), State(use_resets ? 1 : 0));
  return {{smoothed(model, std::nullopt)},
          "merge",
          counted(automaton.rows(), "state"),
          {{"reduced_states", automaton.rows()}}};
}

}  // namespace xieta
