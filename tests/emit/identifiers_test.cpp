#include "emit/identifiers.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <regex>
#include <set>

#include "emit/source_text.hpp"
#include "support/random.hpp"

namespace xieta::test {

using Names = std::vector<std::string>;

TEST_CASE("safe names are kept, and others stay recognisable") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"ack", "ack"},        {"C", "C"},
      {"NoAck", "NoAck"},    {"link", "link"},
      {"no ack", "no_ack"},  {"6", "_6"},
      {"-6", "minus_6"},     {"0.5", "_0_5"},
      {"10-20", "_10_20"},   {"rssi<-70", "rssi_lt_minus_70"},
      {"int", "int_"},       {"ERROR", "ERROR_"},
      {"A0", "A0_"},         {"pdTRUE", "pdTRUE_"},
      {"linux", "linux_"},   {"__Reserved", "Reserved"},
      {"?", "x3f"},          {"", "x"},
      {"\xc3\xa9", "xc3xa9"}};
  for (const auto& [name, enumerator] : cases) {
    const Names actual = scoped_enumerators({name});
    const Names expected{enumerator};
    CHECK(actual == expected);
  }
  CHECK(prefixed_enumerators("p_Input", {"6", "int"}) == Names{"p_Input_6", "p_Input_int"});
}

TEST_CASE("of names that collide, only an exact one keeps the plain identifier") {
  const Names three = scoped_enumerators({"a b", "a-b", "a_b"});
  CHECK(three[2] == "a_b");
  CHECK(scoped_enumerators({"a-b", "a.b"})[0] == three[1]);
  const std::string squatter = "a_b_" + checksum("a-b");
  const Names crowded = scoped_enumerators({"a-b", "a_b", squatter});
  CHECK(crowded[2] == squatter);
  CHECK(crowded[0] != squatter);
}

TEST_CASE("any names get legal, distinct and unreserved identifiers") {
  const Names pieces{"a", "A", "_", "-", "1", " ", "int", "x", "\xff", "<", "lt", "minus", "ff"};
  const std::regex legal("([A-Za-z]|_[0-9])(_?[A-Za-z0-9])*_?");
  Random random(2);
  std::set<std::string> distinct;
  while (distinct.size() < 3000) {
    std::string name;
    for (std::size_t n = random.below(5); n > 0; --n) name += pieces[random.below(pieces.size())];
    distinct.insert(name);
  }
  const Names names(distinct.begin(), distinct.end());
  for (const Names& enumerators : {scoped_enumerators(names), prefixed_enumerators("p", names)}) {
    CHECK(std::set(enumerators.begin(), enumerators.end()).size() == names.size());
    CHECK(std::ranges::all_of(enumerators, [&](auto& e) { return std::regex_match(e, legal); }));
  }
}

}  // namespace xieta::test
