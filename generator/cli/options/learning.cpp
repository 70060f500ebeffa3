#include "cli/options/shared.hpp"

#include <absl/strings/numbers.h>
#include <unistd.h>

#include <thread>

#include "domain/error.hpp"

namespace xieta::cli {
namespace {

std::pair<std::size_t, std::size_t> read_history(const std::string& text) {
  const std::size_t comma = text.find(',');
  std::pair<std::size_t, std::size_t> lengths;
  if (comma == std::string::npos || !absl::SimpleAtoi(text.substr(0, comma), &lengths.first) ||
      !absl::SimpleAtoi(text.substr(comma + 1), &lengths.second) ||
      std::max(lengths.first, lengths.second) > max_history) {
    throw BadInput("--history is '{}'; give two lengths from 0 to {}, such as 2,2", text,
                   max_history);
  }
  return lengths;
}

WindowOptions read_window_options(const Arguments& arguments) {
  WindowOptions options;
  if (arguments.has("history")) options.history = read_history(arguments.text("history"));
  if (arguments.has("delay")) options.delay = arguments.whole("delay", 0, max_delay);
  options.clustering.test = arguments.choice<Test>(
      "test", {"chi-squared", "kolmogorov-smirnov", "multinomial", "euclidean"});
  const auto not_negative = [&](const std::string& name) -> std::optional<double> {
    if (!arguments.has(name)) return std::nullopt;
    if (arguments.number(name) < 0) throw BadInput("--{} is negative; give 0 or more", name);
    return arguments.number(name);
  };
  options.clustering.threshold = not_negative("threshold");
  options.smoothing = not_negative("smoothing");
  if (options.clustering.test != Test::euclidean && options.clustering.threshold > 1) {
    throw BadInput("--threshold is a p-value for this test; give a number from 0 to 1");
  }
  return options;
}

void show_progress(std::string_view stage, std::size_t done, std::size_t total) {
  fmt::print(stderr, "\r\033[K{}",
             done == total ? "" : fmt::format("{}: {} of {}", stage, done, total));
}

}  // namespace

std::vector<Option> learning_options() {
  return {
      {"trace", Option::reads_many, "FILE...",
       "logs: CSV with input, output and optionally episode"},
      {"learner", Option::value, "NAME", "auto (default), window, merge or hidden"},
      {"history", Option::value, "L1,L2",
       "window: how many inputs and outputs an output depends on (default: chosen)"},
      {"delay", Option::value, "K",
       "steps before an input first shows in the output (default: 0 with --history, else chosen)"},
      {"test", Option::value, "NAME",
       "window: how histories are compared: chi-squared (default), kolmogorov-smirnov, multinomial "
       "or euclidean"},
      {"threshold", Option::value, "T",
       "window: the least p-value (default 0.01) or greatest distance (0.1) at which histories "
       "merge"},
      {"smoothing", Option::value, "W",
       "window: how many steps' evidence a history borrows from its suffix; 0 for plain "
       "frequencies (default: chosen)"},
      {"seed", Option::value, "N", "seed of the searches (default 1)"},
      {"threads", Option::value, "N", "default: all cores; the result does not depend on it"},
  };
}

LearnOptions read_learning_options(const Arguments& arguments) {
  LearnOptions options{arguments.choice<Learner>("learner", {"auto", "window", "merge", "hidden"}),
                       read_window_options(arguments)};
  for (const char* name : {"history", "test", "threshold", "smoothing"}) {
    if (!arguments.has(name)) continue;
    if (options.learner == Learner::automatic) options.learner = Learner::window;
    if (options.learner != Learner::window) {
      throw BadInput("--{} is for the window learner; drop it, or use --learner window", name);
    }
  }
  options.tracked_only = arguments.has("robust") || arguments.has("confidence") ||
                         (arguments.has("solver") && arguments.text("solver") == "lp");
  if (options.tracked_only && options.learner == Learner::hidden) {
    throw BadInput(
        "--learner hidden gives no tracked model, which --robust, --confidence and --solver lp "
        "need; drop one");
  }
  if (arguments.has("seed")) options.seed = arguments.whole("seed", 0, UINT32_MAX);
  options.resample = !arguments.has("trust-model");
  return options;
}

bool is_for_learning(const std::string& name) {
  return is_among(name, learning_options()) && name != "seed" && name != "threads";
}

Workers make_workers(const Arguments& arguments) {
  Workers workers{std::thread::hardware_concurrency()};
  if (arguments.has("threads")) workers.threads = arguments.whole("threads", 1, 1024);
  if (isatty(STDERR_FILENO) == 1) workers.progress = show_progress;
  return workers;
}

}  // namespace xieta::cli
