#include "domain/rules.hpp"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "domain/error.hpp"
#include "support/numbering.hpp"

namespace xieta {
namespace {

/// The rules that apply after a step: the rewards' indices, then the inputs that are forbidden.
using Armed = std::pair<std::vector<std::size_t>, std::vector<bool>>;

Armed armed_after(std::optional<Step> previous, const Rules& rules,
                  const std::vector<bool>& available) {
  const auto applies = [&](const std::optional<StepSet>& after) {
    return !after || (previous && after->contains(*previous));
  };
  Armed armed{{}, available};
  armed.second.flip();
  for (std::size_t i = 0; i < rules.rewards.size(); ++i) {
    if (applies(rules.rewards[i].after)) armed.first.push_back(i);
  }
  for (const Prohibition& rule : rules.prohibitions) {
    if (rule.hold > 0 || !applies(rule.after)) continue;
    for (std::size_t x = 0; x < available.size(); ++x) {
      if (rule.inputs[x]) armed.second[x] = true;
    }
  }
  return armed;
}

/// The plain product, in which a mode may allow nothing.
Task multiplied(const Task& task, const Symbols& symbols, const Rules& rules,
                const std::vector<bool>& available) {
  std::vector<std::size_t> hold(available.size(), 1);
  Numbering<Armed> armings;
  std::vector<std::size_t> arming_after;  // by input, then output
  armings(armed_after(std::nullopt, rules, available));
  for (Input x : symbols.inputs.all()) {
    for (const Prohibition& rule : rules.prohibitions) {
      if (rule.inputs[x]) hold[x] = std::max(hold[x], rule.hold);
    }
    for (Output y : symbols.outputs.all()) {
      arming_after.push_back(armings(armed_after(Step{x, y}, rules, available)));
    }
  }

  // The task's mode, the arming, the input if it is one to hold, and how many more of it are owed.
  using Memory = std::tuple<std::size_t, std::size_t, std::size_t, std::size_t>;
  constexpr std::size_t none = SIZE_MAX;
  const auto after = [&](const Memory& memory, Step step) -> Memory {
    const auto [mode, arming, held, owed] = memory;
    return {task.move(Mode(mode), step).next,
            arming_after[step.input * symbols.outputs.size() + step.output],
            hold[step.input] > 1 ? step.input : none,
            (step.input == held ? std::max<std::size_t>(owed, 1) : hold[step.input]) - 1};
  };
  Numbering<Memory> memories;
  memories({0, 0, none, 0});
  for (std::size_t done = 0; done < memories.size(); ++done) {
    Task::check_size(symbols, memories.size());
    for (Input x : symbols.inputs.all()) {
      for (Output y : symbols.outputs.all()) memories(after(memories[done], {x, y}));
    }
  }

  Task product(symbols, task.discount(), memories.size());
  for (Mode mode : product.modes()) {
    const Memory memory = memories[mode];
    const auto [inner, arming, held, owed] = memory;
    const auto& [paying, forbidden] = armings.keys()[arming];
    for (Input x : symbols.inputs.all()) {
      const bool breaks_hold = owed > 0 && x != held && !forbidden[held];
      if (forbidden[x] || !task.allows(Mode(inner), x) || breaks_hold) product.forbid(mode, x);
      for (Output y : symbols.outputs.all()) {
        double reward = task.move(Mode(inner), {x, y}).reward;
        for (const std::size_t i : paying) {
          if (rules.rewards[i].steps.contains({x, y})) reward += rules.rewards[i].reward;
        }
        product.move(mode, {x, y}) = {reward, Mode(memories(after(memory, {x, y})))};
      }
    }
  }
  return product;
}

/// By mode, a number that it shares with those that allow and pay the same on every allowed path.
std::vector<std::size_t> equivalence_classes(const Task& task, const Symbols& symbols) {
  std::vector<std::size_t> classes(task.size());
  for (std::size_t count = 1;;) {
    Numbering<std::vector<double>> behaviours;
    std::vector<std::size_t> finer;
    std::vector<double> behaviour;
    for (Mode mode : task.modes()) {
      behaviour.clear();
      for (Input x : symbols.inputs.all()) {
        if (!task.allows(mode, x)) continue;
        behaviour.push_back(x);
        for (Output y : symbols.outputs.all()) {
          behaviour.push_back(task.move(mode, {x, y}).reward);
          behaviour.push_back(classes[task.move(mode, {x, y}).next]);
        }
      }
      finer.push_back(behaviours(behaviour));
    }
    if (behaviours.size() == count) return finer;
    count = behaviours.size();
    classes = std::move(finer);
  }
}

/// Drops every rule without which the rest are still impossible, and names those that remain.
[[noreturn]] void refuse(const Symbols& symbols, std::vector<Prohibition> conflict,
                         const std::vector<bool>& available) {
  const auto possible = [&](const std::vector<Prohibition>& rules, const std::vector<bool>& with) {
    Task task = multiplied(Task(symbols, 0), symbols, {{}, rules}, with);
    return forbid_dead_ends(task, symbols);
  };
  for (std::size_t i = conflict.size(); i-- > 0;) {
    std::vector<Prohibition> fewer = conflict;
    fewer.erase(fewer.begin() + i);
    if (!possible(fewer, available)) conflict = std::move(fewer);
  }
  std::vector<std::string> names(conflict.size());
  std::ranges::transform(conflict, names.begin(), &Prohibition::name);
  std::string remedy = "drop or loosen one";
  if (possible(conflict, std::vector(available.size(), true))) {
    std::vector<std::string> untried;
    for (Input x : symbols.inputs.all()) {
      if (!available[x]) untried.push_back(symbols.inputs[x]);
    }
    remedy += fmt::format(", or log the inputs that were never tried: {:.200}",
                          fmt::format("{}", fmt::join(untried, ", ")));
  }
  throw UnmetRequirement(
      "{}: {} no input to send, at once or after some answer; {}", fmt::join(names, " and "),
      names.size() == 1 ? "this rule leaves" : "together these rules leave", remedy);
}

}  // namespace

bool forbid_dead_ends(Task& task, const Symbols& symbols) {
  std::vector<bool> dead(task.size());
  for (bool changed = true; changed;) {
    changed = false;
    for (Mode mode : task.modes()) {
      bool alive = false;
      for (Input x : symbols.inputs.all()) {
        if (!task.allows(mode, x)) continue;
        for (Output y : symbols.outputs.all()) {
          if (dead[task.move(mode, {x, y}).next]) task.forbid(mode, x);
        }
        alive = alive || task.allows(mode, x);
      }
      if (!alive && !dead[mode]) changed = dead[mode] = true;
    }
  }
  return !dead[0];
}

Task smallest(const Task& task, const Symbols& symbols) {
  const std::vector<std::size_t> classes = equivalence_classes(task, symbols);
  Numbering<std::size_t, Mode> kept;  // of the classes
  std::vector<Mode> members{Mode(0)};
  kept(classes[0]);
  for (std::size_t done = 0; done < members.size(); ++done) {
    for (Input x : symbols.inputs.all()) {
      for (Output y : ids<Output>(task.allows(members[done], x) ? symbols.outputs.size() : 0)) {
        const Mode next = task.move(members[done], {x, y}).next;
        if (kept(classes[next]) == members.size()) members.push_back(next);
      }
    }
  }
  Task result(symbols, task.discount(), members.size());
  for (Mode mode : result.modes()) {
    for (Input x : symbols.inputs.all()) {
      if (!task.allows(members[mode], x)) result.forbid(mode, x);
      for (Output y : symbols.outputs.all()) {
        const auto [reward, next] = task.move(members[mode], {x, y});
        result.move(mode, {x, y}) = {reward,
                                     kept.contains(classes[next]) ? kept(classes[next]) : Mode(0)};
      }
    }
  }
  return result;
}

Task with_rules(const Task& task, const Symbols& symbols, const Rules& rules,
                const std::vector<bool>& available) {
  Task product = multiplied(task, symbols, rules, available);
  if (!forbid_dead_ends(product, symbols)) refuse(symbols, rules.prohibitions, available);
  return smallest(product, symbols);
}

Task make_guard(const Task& task, const Symbols& symbols,
                const std::vector<Prohibition>& prohibitions) {
  std::vector<bool> available(symbols.inputs.size());
  for (Input x : symbols.inputs.all()) available[x] = task.ever_allows(x);
  Task guard = multiplied(Task(symbols, 0), symbols, {{}, prohibitions}, available);
  forbid_dead_ends(guard, symbols);
  for (Mode mode : guard.modes()) {
    for (Input x : symbols.inputs.all()) {
      for (Output y : symbols.outputs.all()) {
        Mode& next = guard.move(mode, {x, y}).next;
        if (!guard.first_allowed(next)) next = Mode(0);
      }
    }
  }
  return guard;
}

}  // namespace xieta
