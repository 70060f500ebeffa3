#include "markov/expected_mean.hpp"

namespace xieta {

double expected_mean(const Fitted& fitted, const std::string& column, const Traces& log,
                     const Replayed& seen) {
  const std::vector<double>& means = fitted.means.at(column);
  double total = 0;
  for (const auto& [state, probability] : seen.before) {
    for (const Branch& branch : fitted.model.row(state, seen.step.input)) {
      if (branch.output != seen.step.output) continue;
      total += probability * branch.probability * means[fitted.model.place(branch)];
    }
  }
  const auto [input, output] = log.steps[seen.run.back()];
  const std::size_t step = input * log.symbols.outputs.size() + output;
  return total / seen.chance + (fitted.delay > 0 ? fitted.sent_means.at(column)[step] : 0);
}

}  // namespace xieta
