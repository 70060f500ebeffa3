#include "domain/origin.hpp"

namespace xieta {

double Lifetime::mean() const {
  double steps = 1 / (1 - later);
  for (std::size_t step = opening.size(); step-- > 0;) steps = 1 + opening[step] * steps;
  return is_settled ? steps / 2 : steps;
}

std::size_t Origin::length() const {
  double total = 0;
  for (const StepCount& entry : steps) total += entry.count;
  return static_cast<std::size_t>(total);
}

}  // namespace xieta
