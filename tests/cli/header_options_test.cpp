#include "cli/options/header.hpp"

#include <doctest/doctest.h>

#include "domain/error.hpp"
#include "tests/support/sample_controller.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

void check(const std::vector<std::string>& words) {
  cli::check_header_options({words, cli::header_options()});
}

}  // namespace

TEST_CASE("a header needs a path, a usable name and a known language") {
  for (const char* name : {"policy", "radio_2", "LinkPolicy"}) {
    CHECK_NOTHROW(check({"-o", "p.hpp", "--name", name}));
  }
  for (const char* name :
       {"", "2g", "a-b", "a::b", "_a", "a_", "a__b", "class", "LED", "link", "xieta", "size_t"}) {
    CAPTURE(name);
    CHECK_THROWS_AS(check({"-o", "p.hpp", "--name", name}), BadInput);
  }
  CHECK_THROWS_AS(check({"--name", "policy"}), BadInput);
  CHECK_THROWS_AS(check({"-o", "p.rs", "--language", "rust"}), BadInput);
}

TEST_CASE_FIXTURE(Sandbox, "a header does not depend on where it is written") {
  Random random(7);
  const Controller controller = sample_controller(random, 20, sample_symbols(3, 3));
  const std::string elsewhere = std::filesystem::absolute("second.h");
  for (const std::string form : {"--vectors", "--standalone", "--language c"}) {
    write_header(form + " -o first.h", controller);
    write_header(form + " -o " += elsewhere, controller);
    CHECK(contains(read_file("first.h"), "States: 20."));
    CHECK(read_file("first.h") == read_file("second.h"));
  }
}

}  // namespace xieta::test
