#include "tests/support/sample_controller.hpp"

#include <absl/strings/str_split.h>

#include "cli/options/header.hpp"

namespace xieta::test {
namespace {

std::vector<std::string> numbered(const std::string& stem, std::size_t count) {
  std::vector<std::string> names(count);
  for (std::size_t i = 0; i < count; ++i) names[i] = stem + std::to_string(i);
  return names;
}

}  // namespace

Symbols sample_symbols(std::size_t inputs, std::size_t outputs) {
  return {Alphabet<Input>(numbered("x", inputs)), Alphabet<Output>(numbered("y", outputs))};
}

Controller sample_controller(Random& random, std::size_t nodes, const Symbols& symbols) {
  Controller controller{symbols};
  for (Node node : ids<Node>(nodes)) {
    controller.inputs.emplace_back(random.below(symbols.inputs.size()));
    for (Output output : symbols.outputs.all()) {
      controller.edges.emplace_back(output == 0 ? (node + 1) % nodes : random.below(nodes));
    }
  }
  return controller;
}

void write_header(const std::string& options, const Controller& controller,
                  const Controller& unminimised) {
  const cli::Arguments arguments(absl::StrSplit(options, ' '), cli::header_options());
  cli::OutputFiles files;
  cli::write_header(arguments, controller, {unminimised}, files);
  files.commit();
}

}  // namespace xieta::test
