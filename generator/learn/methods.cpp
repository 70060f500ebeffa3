#include "learn/stages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "domain/error.hpp"
#include "learn/delay.hpp"
#include "learn/hidden/hidden.hpp"
#include "learn/merge/merge.hpp"
#include "learn/window/choose.hpp"

namespace xieta {
namespace {

constexpr double merge_work_per_step = 10'000;
constexpr double window_work_per_step = 20'000;

constexpr MergeSettings strict_merge{0.003, 1}, loose_merge{0.3, 0};
constexpr std::array merge_grid{strict_merge, MergeSettings{0.03, 2}, loose_merge,
                                MergeSettings{0.3, 2}, MergeSettings{1, 4}};

struct HiddenFamily {
  Form form;
  Shape shape;
  std::initializer_list<std::size_t> sizes;
};

constexpr Form remembering_step{Form::step, true}, remembering_input{Form::input, true};
constexpr HiddenFamily hidden_grid[] = {
    {{Form::step}, Shape::loose, {48, 32, 16, 8}},
    {{Form::step}, Shape::sticky, {24, 4}},
    {{Form::step}, Shape::ring, {24, 12}},
    {{Form::input}, Shape::loose, {24, 8}},
    {{Form::input}, Shape::ring, {16, 8}},
    {remembering_step, Shape::loose, {16, 8, 3}},
    {remembering_input, Shape::ring, {8, 4}},
    {remembering_input, Shape::sticky, {6, 2}},
    {{Form::itself}, Shape::sticky, {32, 24, 16, 12, 8, 6, 4, 3, 2}},
    {{.drive = Form::itself, .shows_move = true}, Shape::sticky, {24, 14, 8}},
};
constexpr std::size_t states_from_window = 48;

/// A learner that is cheap enough to start afresh on the whole log.
Method afresh(const std::function<Learned(const Traces&)>& learner, double work_per_step) {
  return [=](const Traces& training, std::uint64_t) {
    return Fit{learner(training), learner, work_per_step * training.length()};
  };
}

Learned merged_behind(std::size_t delay, const Traces& traces, MergeSettings settings) {
  if (delay == 0) return learn_merged(traces, settings);
  const double room = branch_budget(traces.symbols.inputs.size(), delay) / traces.steps.size();
  settings.most_states = std::clamp<double>(room, 1, settings.most_states);
  Learned learned = learn_merged(without_delay(traces, delay), settings);
  learned.fitted = delayed(std::move(learned.fitted.model), delay);
  learned.description += fmt::format(", and delay {}", delay);
  learned.figures["delay"] = delay;
  return learned;
}

void add_merged(std::vector<Method>& methods, std::size_t delay) {
  for (const MergeSettings settings : merge_grid) {
    methods.push_back(afresh([=](const Traces& log) { return merged_behind(delay, log, settings); },
                             merge_work_per_step));
  }
}

/// Whether the log can support a machine of this size, and it would not be slow out of all
/// proportion. One of two states is tried wherever it fits in memory.
bool is_worth_trying(const HiddenSettings& settings, const Traces& traces) {
  constexpr std::size_t quick_cells = 2'000'000, most_cells = 8'000'000, most_moves_per_step = 4;
  constexpr double slowness_beside_tracked = 30;
  const std::size_t size = settings.size;
  const std::size_t contexts =
      settings.form.remembers_output ? traces.symbols.outputs.size() + 1 : 1;
  const std::size_t cells =
      contexts * traces.steps.size() * size * std::max(size, MatrixStack::widths.front());
  if (size > 2 && (cells > quick_cells || size * size > most_moves_per_step * traces.length())) {
    return false;
  }
  return cells <= most_cells &&
         delay_fits(slowness_beside_tracked * cells, traces.symbols.inputs.size(), settings.delay);
}

void add_hidden(std::vector<Method>& methods, const Traces& traces, std::size_t delay) {
  const auto add = [&](const HiddenSettings& settings) {
    if (!is_worth_trying(settings, traces)) return;
    methods.emplace_back([=](const Traces& training, std::uint64_t seed) {
      return fit_hidden(training, settings, seed);
    });
  };
  for (const auto& [form, shape, sizes] : hidden_grid) {
    if (delay > 0 && form.drive == Form::itself) continue;
    for (const std::size_t size : sizes) add({form, size, shape, delay});
  }
  for (const MergeSettings merge : {strict_merge, loose_merge}) {
    add({.size = max_hidden_states, .delay = delay, .origin = [=](const Traces& log) {
           return learn_merged(log, merge).fitted.model;
         }});
  }
  add({.size = states_from_window, .delay = delay, .origin = [](const Traces& log) {
         return learn_window(log, {.delay = 0}).fitted.model;
       }});
}

}  // namespace

std::vector<Method> methods_for(const Traces& traces, const LearnOptions& options) {
  const auto allows = [&](Learner learner) {
    return options.learner == Learner::automatic || options.learner == learner;
  };
  const std::optional<std::size_t> given = options.window.delay;
  const std::size_t delay = given ? *given : apparent_delay(traces);
  std::vector<Method> methods;
  // Models without a delay race too if it was only guessed, since an input can matter at once
  // without showing on its own.
  for (const std::size_t tried :
       given || delay == 0 ? std::vector{delay} : std::vector{std::size_t{0}, delay}) {
    if (allows(Learner::hidden) && !options.tracked_only) add_hidden(methods, traces, tried);
    if (allows(Learner::merge)) add_merged(methods, tried);
  }
  if (allows(Learner::window)) {
    methods.push_back(afresh([=](const Traces& log) { return learn_window(log, options.window); },
                             window_work_per_step));
  }
  if (methods.empty()) {
    throw BadInput(
        "no hidden model of this log fits in memory; use a shorter --delay, or --learner window");
  }
  return methods;
}

}  // namespace xieta
