#pragma once

namespace xieta {

/// The value that Student's t exceeds with the chance `tail`.
double student_quantile(double tail, double degrees_of_freedom);
/// The same for the standard normal distribution.
double normal_quantile(double tail);

}  // namespace xieta
