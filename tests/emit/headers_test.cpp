// Generated headers, put through real compilers.
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/sample_controller.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

const std::string strict =
    " -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wundef -Werror ";
const std::string with_runtime = " -I'" XIETA_SOURCE_DIR "/runtime/include' ";

/// What the command prints. It must succeed.
std::string output_of(const std::string& command) {
  const Outcome outcome = shell(command);
  INFO(command, "\n", outcome.out);
  CHECK(outcome.status == 0);
  return outcome.out;
}

/// Sends `send` until something is lost, and then waits once.
Controller back_off() {
  return {{Alphabet<Input>({"send", "wait"}), Alphabet<Output>({"ack", "lost"})},
          {Input(0), Input(1)},
          {Node(0), Node(1), Node(0), Node(0)}};
}

/// A program, in C and C++ alike, that exits with 0 if the self-test passes.
constexpr const char* self_test_program = R"(
#define POLICY_DEFINE_TABLE
#include "policy.h"
#ifdef POLICY_STATE_COUNT
int main(void) { return !policy_self_test(); }
#else
int main() { return !policy::self_test(); }
#endif
)";

struct Form {
  std::string options;
  std::string compile;
};

const std::vector<Form> forms{{"--standalone", "g++ -x c++ -std=c++11" + strict},
                              {"--language c", "gcc -x c -std=c99" + strict}};

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "a header answers static_assert in every standard, with gcc and clang") {
  write_header("-o policy.hpp --vectors", back_off());
  write_file("main.cpp", R"(
#include "policy.hpp"
using policy::Controller; using policy::Input; using policy::Output;
static_assert(Controller().input() == Input::send, "");
static_assert(Controller().after(Output::lost).input() == Input::wait, "");
static_assert(Controller().after(Output::lost).after(Output::lost).state() == 0, "");
static_assert(Controller().after(Output::lost).after(static_cast<Output>(2)).state() == 1, "");
static_assert(sizeof(Controller) == 1 && sizeof(Input) == 1 && sizeof(Output) == 1, "");
static_assert(__is_trivially_copyable(Controller), "");
static_assert(policy::state_count == 2 && policy::output_names[1][0] == 'l', "");
)");
  for (const char* compiler : {"g++", "clang++"}) {
    for (int standard : {11, 14, 17, 20}) {
      output_of(fmt::format("{} -std=c++{} -fsyntax-only -Wdeprecated -Wold-style-cast {} {} {}",
                            compiler, standard, strict, with_runtime, "main.cpp"));
    }
  }
}

TEST_CASE_FIXTURE(Sandbox, "every form passes its self-test at the edges of each integer width") {
  struct Size {
    std::size_t nodes, inputs, outputs;
  };
  Random random(5);
  write_file("main.c", self_test_program);
  for (const Size& size : {Size{1, 1, 1}, Size{64, 4, 4}, Size{256, 3, 2}, Size{257, 2, 2},
                           Size{2, 256, 256}, Size{3, 257, 257}, Size{65'537, 2, 1}}) {
    CAPTURE(size.nodes);
    const Controller controller =
        sample_controller(random, size.nodes, sample_symbols(size.inputs, size.outputs));
    for (const Form& form : forms) {
      write_header("-o policy.h --vectors " + form.options, controller);
      output_of(form.compile + "main.c -o main && ./main");
    }
  }
}

TEST_CASE_FIXTURE(Sandbox, "the self-test notices a fault in minimising, and a changed table") {
  write_file("main.c", self_test_program);
  Controller faulty = back_off();
  faulty.next(Node(1), Output(1)) = Node(1);
  for (const Form& form : forms) {
    write_header("-o policy.h --vectors " + form.options, faulty, back_off());
    CHECK(output_of(form.compile + "main.c -o main && { ./main; echo $?; }") == "1\n");

    write_header("-o policy.h --vectors " + form.options, back_off());
    write_file("policy.h",
               absl::StrReplaceAll(read_file("policy.h"), {{" 0, 3, 0, 0,\n", " 0, 3, 3, 0,\n"}}));
    CHECK(output_of(form.compile + "main.c -o main && { ./main; echo $?; }") == "1\n");
  }
}

TEST_CASE_FIXTURE(Sandbox, "a zeroed controller in C is a fresh one, whatever it sends first") {
  Controller waits_first = back_off();
  waits_first.inputs = {Input(1), Input(0)};
  write_header("-o policy.h --language c", waits_first);
  write_file("main.c", R"(
#define POLICY_DEFINE_TABLE
#include "policy.h"
static policy_Controller zeroed;
int main(void) {
  return !(policy_input(&zeroed) == policy_Input_wait &&
           policy_step(&zeroed, policy_Output_lost) == policy_Input_send);
}
)");
  output_of("gcc main.c -o main && ./main");
}

TEST_CASE_FIXTURE(Sandbox, "any symbol compiles beside vendors' macros, and stays text") {
  const std::string listed =
      "6|int|ERROR|HIGH|NULL|EOF|link|a-b|a_b|linux|errno|min|Input|Controller|names|uint8_t||"
      "*/ x|/* x|end\\|\"; x|line\n#error x|why?\?/|\303\251\3771|%s {}|\r\t1";
  const std::vector<std::string> names = absl::StrSplit(listed, '|');
  const Symbols symbols{Alphabet<Input>(names), Alphabet<Output>(names)};
  Random random(6);
  const Controller controller = sample_controller(random, 3, symbols);
  write_file("main.c", R"(
#include <errno.h>
#include <stdio.h>
#include <unistd.h>
#define ERROR 1
#define HIGH 1
#define linux 1
#define min(a, b) 1
#include "policy.h"
#ifndef POLICY_STATE_COUNT
#define policy_output_names policy::output_names
#endif
int main(void) {
  for (size_t i = 0; i < sizeof policy_output_names / sizeof(char*); ++i) {
    printf("%s|", policy_output_names[i]);
  }
}
)");
  for (const Form& form : forms) {
    write_header("-o policy.h " + form.options, controller);
    CHECK(output_of(form.compile + "main.c -o main && ./main") == listed + "|");
  }
}

TEST_CASE_FIXTURE(Sandbox, "controllers of all forms share source files, with one table each") {
  write_header("-o a.hpp --name a", back_off());
  write_header("-o b.hpp --name b --standalone --vectors", back_off());
  write_header("-o c.h --name c --language c --vectors", back_off());
  const std::string includes = "#include \"b.hpp\"\n#include \"a.hpp\"\n#include \"c.h\"\n";
  write_file("table.c", "#define C_DEFINE_TABLE\n#include \"c.h\"\n");
  write_file("other.cpp", includes + R"(
a::Input step(a::Controller& peer, a::Output output) { return peer.step(output); }
)");
  write_file("main.cpp", includes + includes + R"(
a::Input step(a::Controller& peer, a::Output output);
a::Controller peers[3];
int main(int argc, char**) {
  const auto lost = static_cast<a::Output>(argc);
  return !(step(peers[1], lost) == a::Input::wait && peers[2].input() == a::Input::send &&
           peers[1].step(lost) == a::Input::send && b::self_test() && c_self_test());
}
)");
  output_of("gcc -O1 -c table.c && g++ -std=c++11 -O1 main.cpp other.cpp table.o -o main" + strict +
            with_runtime + "&& ./main");
  CHECK(output_of("nm -C main | grep -c 'a::detail::Table<void>::next'") == "1\n");
  CHECK(output_of("nm main | grep -c c_table_next") == "1\n");
  CHECK_FALSE(contains(output_of("nm -C main"), "_names"));
  CHECK_FALSE(contains(output_of("nm -C main"), "_GLOBAL__sub_I"));
}

TEST_CASE_FIXTURE(Sandbox, "a header refuses another runtime, and a namesake") {
  write_header("-o policy.hpp", back_off());
  const Outcome old = shell("g++ -fsyntax-only -DXIETA_VERSION_H -DXIETA_RUNTIME_VERSION=0" +
                            with_runtime + "policy.hpp");
  CHECK(old.status != 0);
  CHECK(contains(old.out, "generate it again"));

  Controller other = back_off();
  other.inputs[1] = Input(0);
  write_header("-o other.hpp", other);
  CHECK(contains(shell("g++ -fsyntax-only -include other.hpp" + with_runtime + "policy.hpp").out,
                 "redefinition"));
}

}  // namespace xieta::test
