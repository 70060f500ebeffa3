#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>
#include <fcntl.h>
#include <unistd.h>

#include <functional>

#include "emit/csv.hpp"
#include "read/table.hpp"
#include "read/tables.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

using Change = std::function<std::string(const std::string&)>;

Change replacing(const std::string& from, const std::string& to) {
  return [=](const std::string& text) { return absl::StrReplaceAll(text, {{from, to}}); };
}

Change below(const std::string& top) {
  return [=](const std::string& text) { return top + text; };
}

Change piped_through(const std::string& command) {
  return [=](const std::string& text) {
    write_file("unpiped", text);
    REQUIRE(shell("(" + command + ") <unpiped >piped").status == 0);
    return read_file("piped");
  };
}

const std::vector<std::pair<std::string, Change>>& forms() {
  static const std::vector<std::pair<std::string, Change>> all{
      {"CRLF", replacing("\n", "\r\n")},
      {"CR", replacing("\n", "\r")},
      {"no last line end", [](const std::string& t) { return t.substr(0, t.size() - 1); }},
      {"byte-order mark", below("\xEF\xBB\xBF")},
      {"UTF-16LE", piped_through(R"(printf '\377\376'; iconv -f UTF-8 -t UTF-16LE)")},
      {"UTF-16BE", piped_through(R"(printf '\376\377'; iconv -f UTF-8 -t UTF-16BE)")},
      {"semicolons", replacing(",", ";")},
      {"decimal commas", piped_through("tr ',.' ';,'")},
      {"tabs", replacing(",", "\t")},
      {"quotes", piped_through(R"(sed 's/[^,][^,]*/"&"/g')")},
      {"spaces", replacing(",", "  , ")},
      {"header case",
       [](const std::string& t) {
         return absl::AsciiStrToUpper(t.substr(0, t.find('\n'))) + t.substr(t.find('\n'));
       }},
      {"empty rows", replacing("\n", "\n\n,,\n \n")},
      {"title", below("Bench run 7,,\n\n")},
      {"boot banner", below("\x01\xFE\"ets Jun 8\nrst:0x1 (POWERON),boot:0x13\n")},
      {"separator hint", below("sep=,\n")},
      {"extra column", replacing("\n", ",\"a note,\nin two lines\"\n")},
      {"trailing separator", replacing("\n", ",\n")},
      {"gzip", piped_through("gzip")},
  };
  return all;
}

/// Makes a file standard input while it lives.
class Redirection {
 public:
  explicit Redirection(const char* path) : saved_(dup(STDIN_FILENO)) {
    const int file = open(path, O_RDONLY);
    dup2(file, STDIN_FILENO);
    close(file);
  }
  Redirection(const Redirection&) = delete;
  Redirection& operator=(const Redirection&) = delete;
  ~Redirection() {
    dup2(saved_, STDIN_FILENO);
    close(saved_);
  }

 private:
  int saved_;
};

/// What a command writes to the file `result` or, if it writes none, prints.
std::string result_of(const std::string& command, const std::string& path) {
  write_file("result", "");
  const Outcome outcome = xieta(absl::StrReplaceAll(command, {{"FILE", path}}));
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  return read_file("result").empty() ? outcome.out : read_file("result");
}

std::string refusal_of_log(const std::string& text) {
  write_file("log.csv", text);
  const Outcome outcome = xieta("learn --trace log.csv -o m.json");
  CHECK(outcome.status == 2);
  return outcome.err;
}

std::vector<double> numbers_in(const std::string& text) {
  write_file("t.csv", text);
  Table table("t.csv", {"a", "b"});
  std::vector<double> numbers;
  while (table.next()) numbers.push_back(table.number(table.column("b")));
  return numbers;
}

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "every table reads the same in every form") {
  const std::string plant =
      "state,input,output,next,probability\n"
      "up,5.5,ack,up,0.75\nup,5.5,née,down,0.25\ndown,5.5,née,up,1\n";
  const std::string chain = "state,next,low,high\na,a,0.25,0.5\na,b,0.5,0.75\nb,b,1,1\n";
  const std::string gamble = "state,g,h\na,1.5,1\nb,0,0\n";
  const std::string rewards = "input,output,reward\n5.5,ack,1.5\n5.5,née,-0.25\n";
  write_file("plant.csv", plant);
  write_file("chain.csv", chain);
  write_file("gamble.csv", gamble);
  write_file("rewards.csv", rewards);
  const std::vector<std::pair<std::string, std::string>> tables{
      {"learn --learner window --trace FILE -o result",
       "episode,input,output\n1,5.5,ack\n1,11,née\n2,11,ack\n2,5.5,née\n"},
      {"simulate plant.csv --steps 50 --rewards FILE", rewards},
      {"simulate FILE --steps 50 --rewards rewards.csv", plant},
      {"simulate plant.csv --steps 50 --controller FILE -o result",
       "state,input,output,next\n0,5.5,ack,0\n"},
      {"infer FILE --gamble gamble.csv", chain},
      {"infer chain.csv --gamble FILE", gamble},
  };
  for (const auto& table : tables) {
    const auto& [command, clean] = table;
    CAPTURE(table.first);
    write_file("table.csv", clean);
    const std::string expected = result_of(command, "table.csv");
    {
      const Redirection input("table.csv");
      CHECK(result_of(command, "-") == expected);
    }
    for (const auto& form : forms()) {
      CAPTURE(form.first);
      const std::size_t end = clean.find('\n');
      write_file("table.csv", form.first == "extra column" ? clean.substr(0, end) + ",note\n" +
                                                                 form.second(clean.substr(end + 1))
                                                           : form.second(clean));
      CHECK(result_of(command, "table.csv") == expected);
    }
  }
}

TEST_CASE_FIXTURE(Sandbox, "line ends and UTF-16 characters may straddle the reader's chunks") {
  std::string text = "input,output\r\n";
  for (int row = 0; row < 60'000; ++row) text += row % 7 == 0 ? "a,😀\r\n" : "bc,😀\r\n";
  for (const char* command : {"cat", R"(printf '\377\376'; iconv -f UTF-8 -t UTF-16LE)"}) {
    write_file("log.csv", piped_through(command)(text));
    const Traces log = read_log({"log.csv"}).traces;
    CHECK(log.length() == 60'000);
    CHECK(log.symbols.outputs.names() == std::vector<std::string>{"😀"});
    CHECK(contains(refusal_of_log(piped_through(command)(text + "a\r\n")), "log.csv:60002: "));
  }
}

TEST_CASE_FIXTURE(Sandbox, "a saved model may come from a pipe, and begin with white space") {
  write_file("log.csv", "input,output\na,y\nb,z\na,z\n");
  REQUIRE(xieta("learn --trace log.csv -o m.json").status == 0);
  write_file("spaced.json", "\r\n  " + read_file("m.json"));
  const Redirection input("spaced.json");
  CHECK(result_of("simulate FILE --steps 20", "-") ==
        result_of("simulate FILE --steps 20", "m.json"));
}

TEST_CASE_FIXTURE(Sandbox, "a reboot starts an episode, and what it passes over is told") {
  const std::string boot = "load:0x3f,len:1184\nradio v2\ninput,output\n";
  write_file("log.csv", boot + "a,y\nb,y\n" + boot + "a,z\nb\nInput,Output\nb,z\n");
  const Log log = read_log({"log.csv"}, {});
  REQUIRE(log.traces.runs.size() == 3);
  CHECK(log.traces.length() == 4);
  CHECK(std::ranges::all_of(log.traces.runs, &Run::from_reset));
  CHECK(log.notes == std::vector<std::string>{
                         "log.csv:1: passed over 'load:0x3f,len:1184' and 1 more above a header",
                         "log.csv:10: passed over 'b' above a header"});
}

TEST_CASE_FIXTURE(Sandbox, "what is damaged or ambiguous is refused with its line") {
  const std::string start = "input,output\nsend,ack\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {start + "send,ACK\n", "log.csv:3: 'ACK' stands beside 'ack'"},
      {start + "n\u00E9,ack\nne\u0301,ack\n", "log.csv:4: 'ne\\u0301' stands beside 'n\u00E9'"},
      {start + "send,ack\u00A0\n", "log.csv:3: 'ack\\u00a0' stands beside 'ack'"},
      {start + "send,a\u2060ck\n", "log.csv:3: 'a\\u2060ck' stands beside 'ack'"},
      {"\xE9,\xFF\n", "log.csv:1: no 'input' column among '\\xe9,\\xff'"},
      {start + "12,ack\n12.0,ack\n", "log.csv:4: '12.0' stands beside '12'"},
      {start + "sen\nsend,ack\n", "log.csv:3: the row has 1 cells"},
      {start + "sen\nsend,ack\ninput,output\nsend,ack\n", "log.csv:3: the row has 1 cells"},
      {start + "send,asend,ack\n", "log.csv:3: the row has 3 cells"},
      {"send,ack\n" + start, "log.csv:1: this looks like a row, but the header is on line 2"},
      {"to a,b\n" + start + "to a,b\nsend,ack\n", "log.csv:4: a row like this also stands above"},
      {start + "send,ac", "log.csv:3: the file stops at 'ac'"},
      {start + "send,\n", "log.csv:3: 'output' is empty"},
      {start + "send,\"ack\nsend,ack\n", "log.csv:3: a quote never closes"},
      {start + "send,a\"ck\n", "log.csv:3: a stray quote"},
      {start + "send,\x1B[32mack\n", "log.csv:3: '\\x1b[32mack' holds a terminal's colour code"},
      {"episode,input,output\n1,a,y\n1.0,a,y\n", "log.csv:3: episode '1.0' follows '1'"},
      {piped_through("gzip | head -c -6")(start), "the gzip data is cut short"},
      {std::string("\xFF\xFEi\0n", 5), "log.csv:1: the UTF-16 text is cut short"},
  };
  for (const auto& [text, message] : cases) {
    const std::string refusal = refusal_of_log(text);
    CHECK_MESSAGE(contains(refusal, message), refusal);
  }
  CHECK_THROWS_WITH(numbers_in("x,1\na,b\nx,2\n"), doctest::Contains("t.csv:1: this looks like a"));
}

TEST_CASE_FIXTURE(Sandbox, "symbols that only resemble each other stay apart") {
  write_file("log.csv", "input,output\nx2,Δ\nx²,δ\nx2,e\nx2,é\n");
  const Symbols symbols = read_log({"log.csv"}).traces.symbols;
  CHECK(symbols.inputs.size() == 2);
  CHECK(symbols.outputs.size() == 4);
}

TEST_CASE_FIXTURE(Sandbox, "a controller's output that looks like the plant's is not passed over") {
  write_file("plant.csv", "state,input,output,next,probability\ns,a,n\u00E9,s,1\n");
  write_file("rule.csv", "state,input,output,next\n0,a,other,0\n0,a,ne\u0301,0\n");
  CHECK(contains(xieta("simulate plant.csv --steps 1 --controller rule.csv").err,
                 "rule.csv:3: 'ne\\u0301' stands beside"));
}

TEST_CASE_FIXTURE(Sandbox, "a log that stops inside a number gets a note") {
  const auto notes = [](const std::string& text) {
    write_file("log.csv", text);
    return read_log({"log.csv"}, {.measured = {"mj"}}).notes;
  };
  CHECK(
      notes("input,output,mj\na,y,12.5\na,y,1") ==
      std::vector<std::string>{"log.csv:3: the line has no end, so 'mj' may be cut short at '1'"});
  CHECK(notes("input,output,mj\na,y,12.5\na,y,1\n").empty());
  CHECK(notes("input,output,mj,unused\na,y,12.5,10\na,y,1,1").empty());
}

TEST_CASE_FIXTURE(Sandbox, "the spec that init starts is one that reads its log") {
  for (const char* log :
       {"episode,input\n1,a\n1,b\n", "\u00A0,x,y\np,a,b\nq,c,d\n", "x,y\n😀,\x7F\n\\,\"\"\"\"\n"}) {
    write_file("log.csv", log);
    write_file("spec.toml", xieta("init log.csv").out);
    const Outcome outcome = xieta("learn spec.toml --learner window -o m.json");
    CHECK_MESSAGE(outcome.status == 0, outcome.err);
  }
}

TEST_CASE_FIXTURE(Sandbox, "init does not declare symbols that look like one") {
  write_file("log.csv", "input,output\na,ack\nb,ACK\n");
  write_file("spec.toml", xieta("init log.csv").out);
  CHECK(contains(xieta("learn spec.toml -o m.json").err, "log.csv:3: 'ACK' stands beside 'ack'"));
}

TEST_CASE_FIXTURE(Sandbox, "a written name reads back as itself, and is never a formula") {
  CHECK(csv_cell("=SUM(A1)") == "'=SUM(A1)");
  CHECK(csv_cell("-1.5e3") == "-1.5e3");
  for (const char* name : {"=f(1,2)", "'=a", "'a", "@x", "-x", "-", " a ", "a\"b", "a\nb", "1,5"}) {
    write_file("t.csv", "a,b\n" + csv_cell(name) + ",1\n");
    Table table("t.csv", {"a", "b"});
    REQUIRE(table.next());
    CHECK(table.symbol(Column(0)) == name);
  }
}

TEST_CASE_FIXTURE(Sandbox, "a mark that may group thousands is never guessed at") {
  CHECK(numbers_in("a;b\nx;1,250\n") == std::vector{1.25});
  CHECK(numbers_in("a;b\nx;1.250\nx;0.5\n") == std::vector{1.25, 0.5});
  CHECK(numbers_in("a,b\nx,\"\u22120,5\"\n") == std::vector{-0.5});
  CHECK_THROWS_WITH(numbers_in("a;b\nx;1.250\nx;7\n"), doctest::Contains("t.csv:2: '1.250' may"));
  CHECK_THROWS_WITH(numbers_in("a,b\nx,\"1,250\"\n"), doctest::Contains("t.csv:2: '1,250' may"));
  CHECK_THROWS_WITH(numbers_in("a;b\nx;0,5\nx;1.250\n"), doctest::Contains("t.csv:3: '1.250' has"));
  CHECK_THROWS_WITH(numbers_in("a,b\nx,0,5\n"), doctest::Contains("t.csv:2: the row has 3 cells"));
}

}  // namespace xieta::test
