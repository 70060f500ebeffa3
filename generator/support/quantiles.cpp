#include "support/quantiles.hpp"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace xieta {

double student_quantile(double tail, double degrees_of_freedom) {
  return -quantile(boost::math::students_t(degrees_of_freedom), tail);
}

double normal_quantile(double tail) { return -quantile(boost::math::normal(), tail); }

}  // namespace xieta
