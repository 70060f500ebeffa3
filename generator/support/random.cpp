#include "support/random.hpp"

#include <boost/random/beta_distribution.hpp>

namespace xieta {

double Random::symmetric_beta(double shape) {
  return boost::random::beta_distribution<>(shape, shape)(engine_);
}

}  // namespace xieta
