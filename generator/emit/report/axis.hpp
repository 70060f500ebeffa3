#pragma once

#include <string>
#include <vector>

namespace xieta::report {

/// Maps values to pixels, with a little room beyond the least and the greatest.
class Axis {
 public:
  Axis(const std::vector<double>& values, double from_pixel, double to_pixel);

  double operator()(double value) const {
    return from_ + (value - low_) / (high_ - low_) * (to_ - from_);
  }
  /// Round values, at most `most` + 1 of them.
  std::vector<double> ticks(int most) const;

 private:
  double low_;
  double high_;
  double from_;
  double to_;
};

/// `value` with the decimals that give `scale` four digits, so that a column lines up.
std::string figure(double value, double scale, int digits = 4);

}  // namespace xieta::report
