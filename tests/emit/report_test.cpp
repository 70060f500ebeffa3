#include <absl/strings/str_split.h>
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cmath>

#include "emit/csv.hpp"
#include "emit/labels.hpp"
#include "emit/report/placement.hpp"
#include "tests/support/plants.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

void succeed(const std::string& command) {
  const Outcome outcome = xieta(command);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
}

/// The document as Chromium understood it. In its text, '<' is always written "&lt;".
std::string browsed(const std::string& path) {
  const Outcome outcome = shell(fmt::format(
      "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
      "--disable-background-networking --disable-component-update --user-data-dir=profile {} "
      "--dump-dom \"file://$PWD/{}\" >dom.html",
      geteuid() == 0 ? "--no-sandbox" : "", path));
  REQUIRE_MESSAGE(outcome.status == 0, outcome.out);
  return read_file("dom.html");
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  return std::vector<std::string>(absl::StrSplit(text, part)).size() - 1;
}

/// A ring in which a grab pays only in the last state, so the controller must count.
std::string ring(std::size_t states) {
  std::string table = "state,input,output,next,probability,reward\n";
  for (std::size_t s = 0; s < states; ++s) {
    table += fmt::format("{0},wait,tick,{1},1,0\n{0},grab,tick,{1},1,{2}\n", s, (s + 1) % states,
                         s + 1 == states ? 1 : -1);
  }
  return table;
}

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "the report has every section, the verdict first, and never varies") {
  write_file("plant.csv", tit_for_two_tats_table);
  write_file("rewards.csv", dilemma_rewards_table);
  succeed("simulate plant.csv --steps 400 --episode-length 20 -o log.csv");
  const std::string command =
      "generate --trace log.csv --rewards rewards.csv --discount 0.9 -o p.h";
  succeed(command + " --report one.html --threads 1");
  succeed(command + " --report two.html --threads 2");
  CHECK(read_file("one.html") == read_file("two.html"));

  const std::string dom = browsed("one.html"), header = read_file("p.h");
  std::size_t place = 0;
  for (const char* part :
       {">Ship it", "estimated by resampling the log", ">Against the rivals<", ">random inputs<",
        ">Value against size<", ">The controller<", "<code>d:C</code>", ">The model<",
        ">How it was chosen<", ">Coverage of the log<", "400 steps", ">Sign-off<"}) {
    place = dom.find(part, place);
    REQUIRE_MESSAGE(place != std::string::npos, part);
  }
  CHECK(contains(dom, header.substr(header.rfind("table="), 14)));
  for (const char* part : {"nan", "src=", "href=", "url("}) CHECK_FALSE(contains(dom, part));
}

TEST_CASE_FIXTURE(Sandbox, "symbols stay text in the report and in the control chart") {
  const std::string script = "</script><script>", image = "\"><img src=x>",
                    style = "</title>&lt;{}";
  const auto plant = [&](double chance) {
    return fmt::format(
        "state,input,output,next,probability,reward\n<!--,{0},{1},<u>,{3},1\n<!--,{0},{2},<u>,{4},"
        "0\n"
        "<!--,idle,{1},<u>,1,0\n<u>,{0},{1},<!--,1,-1\n<u>,idle,{2},<!--,1,0\n",
        csv_cell(script), csv_cell(image), csv_cell(style), chance, 1 - chance);
  };
  write_file("plant.csv", plant(0.875));
  write_file("changed.csv", plant(0.125) + "<u>,<script>,<img>,<u>,1,0\n");
  succeed("simulate plant.csv --steps 300 -o log.csv");
  succeed("simulate changed.csv --steps 1000 -o fresh.csv");
  write_file("s.toml", "reward = [{input = '</*', output = '\"*', value = 1}]");
  succeed("generate --model plant.csv --discount 0.9 -o p.h --report given.html");
  succeed("generate s.toml --trace log.csv --discount 0.9 -o p.h --report learned.html");
  REQUIRE(xieta("check plant.csv --trace fresh.csv --report chart.html").status == 1);

  for (const char* path : {"given.html", "learned.html", "chart.html"}) {
    CAPTURE(path);
    const std::string dom = browsed(path);
    CHECK(contains(dom, ">&lt;/script&gt;&lt;script&gt;</code>"));
    CHECK(contains(dom, "&lt;/title&gt;&amp;l"));
    for (const char* part : {"<script", "<img", "<u>", "<!--"}) CHECK_FALSE(contains(dom, part));
    CHECK(occurrences(dom, "<section>") == occurrences(read_file(path), "<section>"));
  }
}

TEST_CASE_FIXTURE(Sandbox, "a large controller's graph and table are capped") {
  for (const std::size_t states : {200, 1'000}) {
    write_file("ring.csv", ring(states));
    succeed("generate --model ring.csv --discount 0.999 --tolerance 0 -o p.h --report r.html");
    const std::string dom = browsed("r.html");
    CHECK(contains(dom, fmt::format(">{} states<", states)));
    CHECK(occurrences(dom, "<rect") == report::most_placed);
    CHECK(occurrences(dom, "class=\"bar\"") == std::min<std::size_t>(states, 256));
    CHECK(contains(dom, "193 more, then"));
    CHECK(dom.size() < 200'000);
  }
}

TEST_CASE_FIXTURE(Sandbox, "a long counter is still called open loop when it has overrides") {
  write_file("ring.csv", ring(6'000));
  const Outcome outcome =
      xieta("generate --model ring.csv --discount 0.9999 --tolerance 0 --overrides -o p.h");
  CHECK_MESSAGE(contains(outcome.out, "open loop"), outcome.out, outcome.err);
}

TEST_CASE("long names lose their middle, whole characters at a time") {
  CHECK(legible("αβγδεζη", 7) == "αβγδεζη");
  CHECK(legible("αβγδεζη", 5) == "αβ…ζη");
  CHECK(legible("a\tb\x7F") == "a␉b␡");
}

TEST_CASE("boxes never overlap, and a chain's links are short") {
  for (const std::size_t count : {1, 2, 5, 9, 24}) {
    std::vector<report::Link> links;
    for (std::size_t i = 1; i < count; ++i) links.push_back({i * 7 % count, (i - 1) * 7 % count});
    const std::vector<report::Point> at = report::place(count, links);
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        CHECK((std::abs(at[a].x - at[b].x) > 110 || std::abs(at[a].y - at[b].y) > 30));
      }
    }
    double length = 0;
    for (const auto& [a, b] : links) length += std::hypot(at[a].x - at[b].x, at[a].y - at[b].y);
    CHECK(length <= 190 * count);
  }
}

}  // namespace xieta::test
