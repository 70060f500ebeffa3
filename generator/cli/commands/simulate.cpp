#include <absl/strings/str_cat.h>

#include <cerrno>
#include <cstring>

#include "cli/command.hpp"
#include "cli/output_files.hpp"
#include "domain/error.hpp"
#include "domain/priced.hpp"
#include "emit/csv.hpp"
#include "markov/simulation.hpp"
#include "read/model_file.hpp"
#include "read/rewards_table.hpp"
#include "read/tables.hpp"

namespace xieta::cli {
namespace {

Experiment read_experiment(const Arguments& arguments) {
  Experiment experiment{.steps = arguments.whole("steps", 1, 1'000'000'000'000)};
  if (arguments.has("seed")) experiment.seed = arguments.whole("seed", 0, UINT32_MAX);
  if (arguments.has("episode-length")) {
    experiment.episode_length = arguments.whole("episode-length", 1, 1'000'000'000'000);
  }
  return experiment;
}

std::vector<std::string> csv_cells(const std::vector<std::string>& names) {
  std::vector<std::string> cells(names.size());
  std::ranges::transform(names, cells.begin(), csv_cell);
  return cells;
}

/// Returns the total reward. `log` may be null.
double run_and_log(const Model& plant, const Experiment& experiment, std::ostream* log) {
  const auto inputs = csv_cells(plant.symbols.inputs.names());
  const auto outputs = csv_cells(plant.symbols.outputs.names());
  std::string text = "episode,input,output\n";
  const auto flush = [&] {
    if (!(*log << text)) throw BadInput("cannot write the log: {}", std::strerror(errno));
    text.clear();
  };
  double reward = 0;
  simulate(plant, experiment, [&](const SimulatedStep& step) {
    const auto& [episode, state, node, input, taken] = step;
    reward += taken.reward;
    if (!log) return;
    absl::StrAppend(&text, episode, ",", inputs[input], ",", outputs[taken.output], "\n");
    if (text.size() > 1 << 16) flush();
  });
  if (log) flush();
  return reward;
}

void run_simulate(const Arguments& arguments, std::ostream& out) {
  Experiment experiment = read_experiment(arguments);
  std::optional<RewardsTable> rewards;
  if (arguments.has("rewards")) rewards = read_rewards(arguments.text("rewards"));
  constexpr double unused_discount = 0;
  const Ensemble ensemble = read_model_file(arguments.text("model"));
  const auto [model, task] = with_rewards(expanded(ensemble), rewards, unused_discount);
  experiment.is_last = [is_ending =
                            logged_endings(ensemble, model.symbols)](const SimulatedStep& step) {
    return is_ending({step.input, step.taken.output});
  };
  if (!model.bounds.empty()) {
    throw BadInput("{}: intervals cannot be simulated; give a 'probability' column",
                   arguments.text("model"));
  }
  std::optional<Controller> controller;
  if (arguments.has("controller")) {
    experiment.controller =
        &controller.emplace(read_controller(arguments.text("controller"), model.symbols));
  }

  OutputFiles files;
  std::ostream* log = controller || rewards ? nullptr : &out;
  if (arguments.has("output")) log = &files.open(arguments.text("output"));
  const double reward = run_and_log(with_task(model, task), experiment, log);
  files.commit();
  if (controller || rewards) {
    out << fmt::format("{} steps, {:.6g} reward a step\n", experiment.steps,
                       reward / experiment.steps);
  }
}

}  // namespace

Command simulate_command() {
  return {
      "simulate",
      "log a model under random inputs, or run a controller against it",
      "xieta simulate plant.csv --steps 10000 -o log.csv\n"
      "  xieta simulate plant.csv --steps 10000 --controller controller.csv --rewards rewards.csv",
      {{"model", Option::reads, "FILE", "a saved model or a model table", true},
       {"steps", Option::value, "N", "how many steps to run"},
       {"episode-length", Option::value, "L",
        "reset at random, every L steps on average (default: never)"},
       {"seed", Option::value, "N", "default 1"},
       {"controller", Option::reads, "FILE",
        "CSV with state, input, output, next, as 'generate --table' writes (default: random "
        "inputs)"},
       {"rewards", Option::reads, "FILE", "a rewards table; prints the mean reward"},
       {"output,o", Option::writes, "FILE",
        "the log (default: standard output, if no reward is printed)"}},
      run_simulate};
}

}  // namespace xieta::cli
