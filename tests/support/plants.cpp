#include "tests/support/plants.hpp"

#include <algorithm>

#include "domain/expand.hpp"

namespace xieta::test {
namespace {

std::vector<std::string> letters(std::string_view text) {
  std::vector<std::string> names;
  for (const char letter : text) names.emplace_back(1, letter);
  return names;
}

}  // namespace

Model make_plant(const Symbols& symbols, std::size_t states,
                 const std::function<std::vector<Branch>(std::size_t, std::size_t)>& row) {
  Model plant{.symbols = symbols, .start = {{State(0), 1}}};
  for (State state : ids<State>(states)) {
    for (Input input : symbols.inputs.all()) {
      std::vector<Branch> branches = row(state, input);
      std::erase_if(branches, [](const Branch& b) { return b.probability == 0; });
      std::ranges::sort(branches, {}, [](const Branch& b) { return std::pair(b.output, b.next); });
      plant.branches.insert(plant.branches.end(), branches.begin(), branches.end());
      plant.end_row();
    }
  }
  return plant;
}

Model tit_for_two_tats() {
  const Symbols symbols{Alphabet<Input>({"c", "d"}), Alphabet<Output>({"C", "D"})};
  return make_plant(symbols, 3, [](std::size_t defections, std::size_t defect) {
    const State next(defect == 1 ? std::min<std::size_t>(defections + 1, 2) : 0);
    return std::vector<Branch>{{Output(defections == 2), next, 1}};
  });
}

Task make_rewards(const Symbols& symbols, double discount,
                  const std::function<double(std::size_t, std::size_t)>& reward) {
  Task task(symbols, discount);
  for (Input x : symbols.inputs.all()) {
    for (Output y : symbols.outputs.all()) task.move(Mode(0), {x, y}).reward = reward(x, y);
  }
  return task;
}

Traces simulated_log(const Model& plant, const Experiment& experiment) {
  TracesBuilder log(experiment.steps);
  std::size_t episodes = 0;
  simulate(plant, experiment, [&](const SimulatedStep& step) {
    if (step.episode == episodes) {
      log.begin_run(true);
      ++episodes;
    }
    log.append({step.input, step.taken.output});
  });
  Traces traces = std::move(log).finish(plant.symbols);
  if (episodes == 1) traces.runs.front().from_reset = false;
  return traces;
}

Model learned_model(const Traces& log, const LearnOptions& options) {
  return expanded(learn({log}, options, {}));
}

Model window_model(const Traces& log, const WindowOptions& options) {
  return expanded({.symbols = log.symbols, .components = {learn_window(log, options).fitted}});
}

Problem problem_of(const Symbols& symbols, const Task& task) { return {symbols, task, task}; }

Traces log_of(std::string_view inputs, std::string_view outputs, bool from_reset) {
  const Symbols symbols{Alphabet<Input>::sorted(letters(inputs)),
                        Alphabet<Output>::sorted(letters(outputs))};
  TracesBuilder log;
  log.begin_run(from_reset);
  for (std::size_t t = 0; t < inputs.size(); ++t) {
    log.append(
        {*symbols.inputs.find(inputs.substr(t, 1)), *symbols.outputs.find(outputs.substr(t, 1))});
  }
  return std::move(log).finish(symbols);
}

std::string play(const Controller& controller, std::string_view outputs) {
  Node node;
  std::string sent = controller.symbols.inputs[controller.inputs[node]];
  for (const std::string& output : letters(outputs)) {
    node = controller.next(node, controller.symbols.outputs.find(output).value());
    sent += controller.symbols.inputs[controller.inputs[node]];
  }
  return sent;
}

}  // namespace xieta::test
