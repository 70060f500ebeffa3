#include "emit/report/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace xieta::report {

Axis::Axis(const std::vector<double>& values, double from_pixel, double to_pixel)
    : from_(from_pixel), to_(to_pixel) {
  const auto [least, greatest] = std::ranges::minmax(values);
  const double room = std::max(0.05 * (greatest - least), 1e-3 * std::abs(greatest));
  low_ = least - (room > 0 ? room : 1);
  high_ = greatest + (room > 0 ? room : 1);
}

std::vector<double> Axis::ticks(int most) const {
  const double least = (high_ - low_) / most, unit = std::pow(10, std::floor(std::log10(least)));
  const double step = unit * (least <= 2 * unit ? 2 : least <= 5 * unit ? 5 : 10);
  std::vector<double> values;
  for (long k = std::lround(std::ceil(low_ / step)); k * step <= high_; ++k) {
    values.push_back(k * step);
  }
  return values;
}

std::string figure(double value, double scale, int digits) {
  const double magnitude = scale == 0 ? 0 : std::floor(std::log10(std::abs(scale)));
  if (std::abs(magnitude) > 8) return fmt::format("{:.{}g}", value, digits);
  const int decimals = std::max(digits - 1 - static_cast<int>(magnitude), 0);
  const bool vanishes = std::abs(value) * std::pow(10, decimals) < 0.5;  // or it might read "-0"
  return fmt::format("{:.{}f}", vanishes ? 0 : value, decimals);
}

}  // namespace xieta::report
