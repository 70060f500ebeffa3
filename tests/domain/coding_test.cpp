#include "domain/coding.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cmath>

#include "support/random.hpp"

namespace xieta::test {

TEST_CASE("scaling a decimal drops its further digits downwards, as integers would") {
  Random random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    const int decimals = random.below(max_decimals + 1), further = random.below(4);
    const std::int64_t divisor = std::llround(std::pow(10, further));
    const std::int64_t whole = std::int64_t(random.below(4'000'000'000)) - 2'000'000'000;
    const std::int64_t digits = whole * divisor + random.below(divisor);
    const double value = std::stod(fmt::format("{}e-{}", digits, decimals + further));
    REQUIRE(scaled(value, decimals) == whole);
  }
  CHECK(scaled(1e300, 9) == INT32_MAX);
  CHECK(scaled(-1e300, 9) == INT32_MIN);
}

TEST_CASE("an edge belongs to the bin above it") {
  CHECK(decimals_for({-3, 0.29, 1.5}) == 2);
  const Bins bins{2, {-300, 29}};
  const auto bin = [&](double value) { return bins.bin(scaled(value, 2)); };
  CHECK(std::vector{bin(-3.0001), bin(-3), bin(0.28999), bin(0.29)} ==
        std::vector<std::size_t>{0, 1, 1, 2});
  CHECK(bin_names(bins) == std::vector<std::string>{"<-3", "-3..0.29", ">=0.29"});
}

TEST_CASE("quantiles share the values evenly, and leave no bin empty where they tie") {
  CHECK(quantile_bins({8, 7, 6, 5, 4, 3, 2, 1}, 4, 0)->edges == std::vector<Scaled>{3, 5, 7});
  CHECK(quantile_bins({0, 0, 0, 0, 0, 0, 1, 2, 3, 4}, 3, 0)->edges == std::vector<Scaled>{1, 3});
  CHECK(quantile_bins({1, 2, 9, 9, 9, 9, 9, 9, 9}, 3, 0)->edges == std::vector<Scaled>{2, 9});
  CHECK_FALSE(quantile_bins({1, 1.5, 2}, 3, 0));
}

}  // namespace xieta::test
