#include "learn/learn.hpp"

namespace xieta {

Learned learn(const Traces& traces, const LearnOptions& options, const Workers& /*workers*/) {
  return learn_window(traces, options.window);
}

}  // namespace xieta
