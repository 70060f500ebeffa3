#include "domain/rules.hpp"

#include <doctest/doctest.h>

#include "domain/error.hpp"
#include "plan/design.hpp"
#include "tests/support/brute_force.hpp"

namespace xieta::test {
namespace {

constexpr std::size_t input_count = 3, output_count = 2;
using Path = std::vector<Step>;

std::vector<bool> some(Random& random, std::size_t count) {
  std::vector<bool> chosen(count);
  for (int draw = 0; draw < 2; ++draw) chosen[random.below(count)] = true;
  return chosen;
}

std::vector<Prohibition> some_prohibitions(Random& random) {
  std::vector<Prohibition> rules(1 + random.below(3));
  for (Prohibition& rule : rules) {
    rule.inputs = some(random, input_count);
    const std::size_t kind = random.below(6);
    if (kind >= 3) rule.after = {some(random, input_count), some(random, output_count)};
    if (kind == 1 || kind == 2) rule.hold = kind + 1;
  }
  return rules;
}

/// The rules as the manual words them: whether `next` may follow `path`.
bool permitted(const std::vector<Prohibition>& rules, const Path& path, Input next) {
  return std::ranges::none_of(rules, [&](const Prohibition& rule) {
    if (rule.hold == 0) {
      return rule.inputs[next] &&
             (!rule.after || (!path.empty() && rule.after->contains(path.back())));
    }
    if (path.empty() || path.back().input == next || !rule.inputs[path.back().input]) return false;
    const auto cuts_out = [&](const Prohibition& cut) {
      return cut.hold == 0 && !permitted({cut}, path, path.back().input);
    };
    if (std::ranges::any_of(rules, cuts_out)) return false;
    const auto other = [&](Step step) { return step.input != path.back().input; };
    return std::size_t(std::find_if(path.rbegin(), path.rend(), other) - path.rbegin()) < rule.hold;
  });
}

Path followed_by(Path path, Step step) {
  path.push_back(step);
  return path;
}

/// Whether `next` may be sent, and then `depth` more inputs whatever the plant answers.
bool safe(const std::vector<Prohibition>& rules, const Path& path, Input next, int depth) {
  if (!permitted(rules, path, next)) return false;
  for (Output y : ids<Output>(depth == 0 ? 0 : output_count)) {
    bool goes_on = false;
    for (Input x : ids<Input>(input_count)) {
      goes_on = goes_on || safe(rules, followed_by(path, {next, y}), x, depth - 1);
    }
    if (!goes_on) return false;
  }
  return true;
}

bool keeps(const Controller& controller, const std::vector<Prohibition>& rules, int depth,
           Node node = Node(0), const Path& path = {}) {
  const Input x = controller.inputs[node];
  bool kept = permitted(rules, path, x);
  for (Output y : ids<Output>(depth == 0 ? 0 : output_count)) {
    kept = kept &&
           keeps(controller, rules, depth - 1, controller.next(node, y), followed_by(path, {x, y}));
  }
  return kept;
}

Task compiled(const Rules& rules, const std::vector<bool>& available = {true, true, true}) {
  const Symbols symbols = numbered_symbols(input_count, output_count);
  return with_rules(Task(symbols, 0.9), symbols, rules, available);
}

}  // namespace

TEST_CASE("the automaton allows exactly what is safe, and controllers keep the prohibitions") {
  constexpr int depth = 6;
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 150; ++trial) {
    CAPTURE(trial);
    const Rules rules{{{{some(random, input_count), some(random, output_count)},
                        StepSet{some(random, input_count), some(random, output_count)},
                        2}},
                      some_prohibitions(random)};
    const auto& prohibitions = rules.prohibitions;
    const auto starts = [&](std::size_t x) { return safe(prohibitions, {}, Input(x), depth); };
    if (!starts(0) && !starts(1) && !starts(2)) {
      CHECK_THROWS_AS(compiled(rules), UnmetRequirement);
      ++refused;
      continue;
    }
    const Task task = compiled(rules);
    Path path;
    for (Mode mode(0); path.size() < 8; mode = task.move(mode, path.back()).next) {
      std::vector<Input> allowed;
      for (Input x : ids<Input>(input_count)) {
        REQUIRE(task.allows(mode, x) == safe(prohibitions, path, x, depth));
        if (task.allows(mode, x)) allowed.push_back(x);
      }
      const Step step{allowed[random.below(allowed.size())], Output(random.below(output_count))};
      const RewardRule& rule = rules.rewards[0];
      const bool pays =
          !path.empty() && rule.after->contains(path.back()) && rule.steps.contains(step);
      CHECK(task.move(mode, step).reward == (pays ? 2 : 0));
      path.push_back(step);
    }
    const Model plant = coarse_model(random, 3, input_count, output_count);
    const Controller controller = design_controller(plant, task, {}, {}).controller;
    CHECK(keeps(controller, prohibitions, 8));
    CHECK(first_broken(controller, prohibitions) == nullptr);
  }
  CHECK((refused > 5 && refused < 100));
}

TEST_CASE("the check of a table agrees with walking all its paths") {
  constexpr std::size_t nodes = 4;
  Random random(2);
  int kept = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    Controller controller{numbered_symbols(input_count, output_count)};
    for (std::size_t node = 0; node < nodes; ++node) {
      controller.inputs.emplace_back(random.below(2));
      controller.edges.emplace_back((node + 1) % nodes);
      controller.edges.emplace_back(random.below(nodes));
    }
    const std::vector rules{some_prohibitions(random).front()};
    const bool expected = keeps(controller, rules, 8);
    REQUIRE((first_broken(controller, rules) == nullptr) == expected);
    kept += expected ? 1 : 0;
  }
  CHECK((kept > 100 && kept < 900));
}

TEST_CASE("the automaton remembers no more than its rules need") {
  const std::vector all(input_count, true);
  const StepSet after_y0{all, {true, false}};
  const Prohibition never_x0{"", {true, false, false}};
  CHECK(compiled({}).size() == 1);
  CHECK(compiled({{}, {{"", {true, false, false}, after_y0}}}).size() == 2);
  CHECK(compiled({{}, {{"", {true, false, false}, after_y0}, never_x0}}).size() == 1);
  // Free to choose, or owing 1 or 2 of an input, or free but still on one of them.
  CHECK(compiled({{}, {{"", all, {}, 3}}}).size() == 1 + input_count * 3);
  CHECK(compiled({{}, {{"", all, {}, 3}}}, {true, false, false}).size() == 1);
}

TEST_CASE("a refusal names the rules that conflict, and no others") {
  const std::vector all(input_count, true);
  const Rules rules{{},
                    {{"hold", all, {}, 2},
                     {"bystander", {true, false, false}},
                     {"alternate", all, StepSet{all, {true, false}}}}};
  CHECK_THROWS_WITH(compiled(rules), doctest::Contains("alternate: this rule leaves no input"));
  const Rules pair{{},
                   {{"a", {true, true, false}}, {"b", all, {}, 2}, {"c", {false, false, true}}}};
  CHECK_THROWS_WITH(compiled(pair), doctest::Contains("a and c: together"));
  CHECK_THROWS_WITH(compiled({{}, {pair.prohibitions[0]}}, {true, true, false}),
                    doctest::Contains("never tried: x2"));
}

}  // namespace xieta::test
