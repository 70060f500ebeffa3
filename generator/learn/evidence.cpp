#include "learn/evidence.hpp"

namespace xieta {

std::vector<double> base_rates(const Traces& traces) {
  std::vector<double> rates(traces.steps.size(), 0.5);
  for (const Run& run : traces.runs) {
    for (const Event event : run.events) ++rates[event];
  }
  std::vector<double> totals(traces.symbols.inputs.size());
  for (Event event : ids<Event>(rates.size())) totals[traces.steps[event].input] += rates[event];
  for (Event event : ids<Event>(rates.size())) rates[event] /= totals[traces.steps[event].input];
  return rates;
}

Dirichlet::Dirichlet(const std::vector<double>& base_rates, double concentration) {
  for (const double rate : base_rates) weights_.push_back(concentration * rate);
  weights_.push_back(concentration);
  for (const double weight : weights_) {
    double sum = 0;
    for (std::size_t count = 0; count < tabulated; ++count) {
      table_.push_back(sum);
      sum += std::log(weight + count);
    }
    offsets_.push_back(sum - log_gamma(weight + tabulated));
  }
}

}  // namespace xieta
