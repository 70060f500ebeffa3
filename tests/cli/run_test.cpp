#include "cli/run.hpp"

#include <doctest/doctest.h>

#include <optional>
#include <sstream>

#include "domain/error.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {

TEST_CASE("a fault in xieta has a status of its own, and does not blame the user") {
  std::ostringstream err;
  CHECK(cli::exit_status([] {}, err) == 0);
  CHECK(cli::exit_status([] { throw UnmetRequirement("short"); }, err) == 1);
  CHECK(cli::exit_status([] { throw BadInput("bad"); }, err) == 2);
  CHECK(cli::exit_status([] { throw std::bad_alloc(); }, err) == 2);
  CHECK_FALSE(contains(err.str(), "fault in xieta"));
  CHECK(cli::exit_status([] { std::optional<int>().value(); }, err) == 3);
  CHECK(contains(err.str(), "fault in xieta"));
}

}  // namespace xieta::test
