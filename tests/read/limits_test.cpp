#include "read/limits.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "domain/error.hpp"
#include "domain/task.hpp"
#include "read/tables.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

constexpr const char* learn = "learn --trace in -o m.json";
constexpr const char* solve = "solve in --discount 0.9";

/// `pattern` for each number below `count`, which stands for its {0}.
std::string numbered(std::size_t count, std::string_view pattern) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i);
  return text;
}

void check_refusal(const std::string& command, const std::string& input, std::string_view cause) {
  write_file("in", input);
  const Outcome outcome = xieta(command);
  CAPTURE(command);
  CHECK(outcome.status == 2);
  CHECK_MESSAGE(contains(outcome.err, cause), outcome.err);
  CHECK(outcome.err.size() < 300);
}

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "a long line is refused by every reader, gzipped or not") {
  const std::string line(2 * max_line_bytes, 'x');
  for (const char* command : {learn, solve, "generate in", "infer in --gamble in"}) {
    check_refusal(command, line, "in:1: the line is over 1048576 bytes");
  }
  check_refusal(learn, shell("gzip <in").out, "in:1: the line is over 1048576 bytes");
  check_refusal(solve, R"({"format": ")" + line, "in: a value is over 1048576 bytes");
  check_refusal("generate in", numbered(max_spec_bytes / 100, "#{:100}\n"), "too many for a spec");
}

TEST_CASE_FIXTURE(Sandbox, "deep nesting is refused") {
  const std::string brackets(50'000, '['), dots = numbered(50'000, "a.");
  check_refusal(solve, R"({"inputs": )" + brackets, "in: it is nested over 256 deep");
  check_refusal("generate in", "a = " + brackets, "nested value depth of 256");
  check_refusal("generate in", dots + "a = 1", "in:1: a key is nested over 256 deep");
  check_refusal("generate in", "[" + dots + "a]", "in:1: a key is nested over 256 deep");
}

TEST_CASE_FIXTURE(Sandbox, "a time taken for symbols is refused, in a long log or a short one") {
  const auto log = [](std::size_t rows) { return "input,output\n" + numbered(rows, "a,17{}\n"); };
  check_refusal(learn, log(5'000), "in:4098: over 4096 different outputs, the latest '174096'");
  check_refusal(learn, log(501), "in: 'output' differs in all 501 rows");
  write_file("in", log(max_symbols) + "a,170\n");
  CHECK(read_log({"in"}).traces.symbols.outputs.size() == max_symbols);
}

TEST_CASE_FIXTURE(Sandbox, "too many of anything are refused") {
  check_refusal(learn, "input,output\na," + std::string(1'001, 'y') + "\n", "in:2: a name is over");
  check_refusal(learn, numbered(4'097, "c{},"), "in:1: over 4096 columns");
  check_refusal("init in", numbered(4'097, "c{},"), "in:1: over 4096 columns");
  check_refusal(learn, numbered(1'000, "# {}\n") + "input,output\na,y\n", "no 'input' column");
  check_refusal(solve, R"({"inputs": [)" + numbered(max_json_values, "0,"), "over 100000 stray");
  check_refusal(solve,
                "state,input,output,next,probability\n" + numbered(max_symbols, "0,{},y,0,1\n") +
                    numbered(25'000, "s{},0,y,0,1\n"),
                "25001 states times 4096 inputs are too many");
  write_file("log.csv", "input,output\n0,0\n");
  check_refusal("generate --trace log.csv --rewards in --horizon 9 -o p.hpp",
                "input,output,reward,previous_input,previous_output\n0,0,1,,\n" +
                    numbered(1'000, "{0},{0},1,{0},{0}\n"),
                "the task tells 1001 or more situations apart");
  const std::string log = "input,output\na,y\n";
  check_refusal(learn + std::string(" --history 1000000,2"), log, "two lengths from 0 to 64");
  check_refusal(learn + std::string(" --delay 1000000"), log, "from 0 to 64");
}

TEST_CASE_FIXTURE(Sandbox, "a message shows the file's control characters as codes") {
  check_refusal("generate in", "robust = tru\n", R"(saw 'tru\n')");
  check_refusal(solve, "state,input,output,next,probability\na,x,y,\x1B[2J,1\n", R"('\x1b[2J')");
  check_refusal("generate in", "log.input = \"a\\tb\"\ncolumns.ab = {}", R"(such as 'a\tb')");
}

TEST_CASE("a model times its task is refused before it is built") {
  Model model{.symbols = {Alphabet<Input>({"a"}), Alphabet<Output>({"y"})}};
  model.branches.resize(20'000);
  model.end_row();
  CHECK_THROWS_AS(with_task(model, Task(model.symbols, 0.9, 10'001)), BadInput);
}

TEST_CASE_FIXTURE(Sandbox, "an input is never an output, however it is spelled") {
  const std::string log = "input,output\na,y\nb,z\n";
  write_file("in", log);
  write_file("spec.toml",
             "trace = 'in'\nrewards = 'pay.csv'\nbaseline = 'rule.csv'\n"
             "horizon = 9\noutput = 'sub/../in'\n");
  REQUIRE(shell("mkdir sub; ln -s in soft; ln in hard; ln -s . here").status == 0);
  for (const std::string command : {
           "learn --trace in -o ./in",
           "learn --trace in -o soft",
           "learn --trace soft -o in",
           "learn --trace in -o hard",
           "learn --trace in -o here/here/in",
           "learn --trace in -o new --summary here/new",
           "learn spec.toml -o in",
           "learn spec.toml -o spec.toml",
           "learn spec.toml -o pay.csv",
           "learn spec.toml -o rule.csv",
           "explore spec.toml -o in",
           "generate spec.toml",
           "generate spec.toml --model m.json -o hard",
       }) {
    check_refusal(command, log, "both name");
    CHECK(read_file("in") == log);
  }
  check_refusal("learn --trace in -o /dev/null --summary missing/s", log,
                "missing/s: cannot write");
  check_refusal("export in --prism p --table p.tra",
                "state,input,output,next,probability\ns,a,y,s,1\n", "both name p.tra");
  REQUIRE(shell("ln -s in q.lab").status == 0);
  CHECK(contains(xieta("export in --prism q").err, "both name q.lab"));
  write_file("in", log);
  CHECK(xieta("learn --trace in -o /dev/null --summary /dev/null").status == 0);
}

TEST_CASE_FIXTURE(Sandbox, "a replaced file keeps its permissions, and an inherited one its text") {
  namespace fs = std::filesystem;
  write_file("log.csv", "input,output\na,y\n");
  write_file("private.json", "old");
  write_file("diary.txt", "earlier\n");
  const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions("private.json", own);
  const std::unique_ptr<FILE, int (*)(FILE*)> diary(std::fopen("diary.txt", "a"), std::fclose);
  REQUIRE(xieta("learn --trace log.csv -o private.json --summary /dev/fd/" +
                std::to_string(fileno(diary.get())))
              .status == 0);
  CHECK(fs::status("private.json").permissions() == own);
  CHECK(read_file("diary.txt").starts_with("earlier\n{"));
}

}  // namespace xieta::test
