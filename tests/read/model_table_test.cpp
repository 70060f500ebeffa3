#include "read/tables.hpp"

#include <doctest/doctest.h>

#include "tests/support/sandbox.hpp"

namespace xieta::test {

TEST_CASE_FIXTURE(Sandbox, "a model table has sorted symbols and starts in its first state") {
  write_file("m.csv",
             "state,input,output,next,probability,reward\n"
             "up,send,lost,down,0.25,0\nup,send,ack,up,0.75,2\ndown,idle,lost,up,1,-1\n");
  const Model model = read_model_table(TextFile("m.csv"));
  CHECK(model.symbols.inputs.names() == std::vector<std::string>{"idle", "send"});
  CHECK(model.name(model.start.at(0).state) == "up");
  CHECK(model.row(State(0), Input(0)).empty());
  const auto row = model.row(State(0), Input(1));
  REQUIRE(row.size() == 2);
  CHECK(model.symbols.outputs[row[0].output] == "ack");
  CHECK(row[0].probability == 0.75);
  CHECK(row[0].reward == 2);
  CHECK(is_tracked(model));
}

TEST_CASE_FIXTURE(Sandbox, "start weights are scaled to a distribution") {
  write_file("m.csv", "state,input,output,next,probability,start\na,x,y,b,1,1\nb,x,y,a,1,3\n");
  const Model model = read_model_table(TextFile("m.csv"));
  REQUIRE(model.start.size() == 2);
  CHECK(model.start[1].probability == 0.75);
  CHECK_FALSE(is_tracked(model));
}

}  // namespace xieta::test
