#include "tests/support/programs.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

constexpr std::string_view preamble = R"(
#define POLICY_DEFINE_TABLE
#include <stdio.h>
#include "policy.h"
#ifdef __cplusplus
#define TYPE(name) policy::name
#define NEW(type, object) policy::type object
#define CALL(object, function, ...) object.function(__VA_ARGS__)
#define GET(object, function) object.function()
#else
#define TYPE(name) policy_##name
#define NEW(type, object) static policy_##type object
#define CALL(object, function, ...) policy_##function(&object, __VA_ARGS__)
#define GET(object, function) policy_##function(&object)
#endif
#define FREE(name) TYPE(name)
#define PRINT(value) printf("%d ", (int)(value))
)";

std::string printed(const std::string& command, std::string_view compiler) {
  const Outcome generated = xieta(command + " -o policy.h --name policy");
  REQUIRE_MESSAGE(generated.status == 0, generated.err);
  const Outcome run = shell(fmt::format(
      "{} -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Werror main.c -o main && ./main",
      compiler));
  REQUIRE_MESSAGE(run.status == 0, run.out);
  return run.out;
}

}  // namespace

std::string printed_by_both_forms(const std::string& command, std::string_view statements) {
  write_file("main.c", fmt::format("{}int main(void) {{\n{}\n}}\n", preamble, statements));
  std::string text = printed(command + " --standalone", "g++ -x c++ -std=c++11");
  CHECK(printed(command + " --language c", "gcc -std=c99") == text);
  return text;
}

}  // namespace xieta::test
