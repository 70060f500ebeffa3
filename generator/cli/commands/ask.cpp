#include "cli/command.hpp"
#include "cli/options/shared.hpp"
#include "domain/error.hpp"
#include "markov/loop.hpp"
#include "plan/exact/closed_loop.hpp"
#include "read/tables.hpp"

namespace xieta::cli {
namespace {

void run_ask(const Arguments& arguments, std::ostream& out) {
  if (!arguments.has("steps-until") && !arguments.has("chance-of") && !arguments.has("discount")) {
    throw BadInput("nothing is asked; give --steps-until, --chance-of or --discount");
  }
  std::optional<std::uint64_t> steps;
  if (arguments.has("steps")) steps = arguments.whole("steps", 0, 1'000'000'000'000);
  if (steps && !arguments.has("chance-of")) throw BadInput("--steps needs --chance-of; add it");
  const Model model = read_rewarded_model(arguments);
  const Controller controller = read_controller(arguments.text("controller"), model.symbols);
  const auto outputs = [&](const char* option) {
    return arguments.listed(option, model.symbols.outputs.names());
  };

  std::string table = "question,lower,upper\n";
  const auto add = [&](const char* question, Interval answer) {
    table += fmt::format("{},{:.10g},{:.10g}\n", question, answer.low, answer.high);
  };
  if (arguments.has("steps-until")) {
    add("steps", steps_until(model, controller, outputs("steps-until")));
  }
  if (arguments.has("chance-of")) {
    add("chance", chance_of(model, controller, outputs("chance-of"), steps));
  }
  if (arguments.has("discount")) {
    require_rewards(arguments, model);
    add("reward", value_bounds(model, controller, arguments.fraction("discount")));
  }
  out << table;
}

}  // namespace

Command ask_command() {
  return {
      "ask", "bound what a controller does on a model: time, chance or reward",
      "xieta ask model.json --confidence 0.95 --controller controller.csv --steps-until ack\n"
      "  xieta ask plant.csv --controller controller.csv --chance-of lost --steps 10",
      with_model_options({
          {"controller", Option::reads, "FILE", "a controller, as 'generate --table' writes it"},
          {"steps-until", Option::value, "A,B", "ask for the steps to one of these outputs"},
          {"chance-of", Option::value, "A,B", "ask for the chance of one of these outputs"},
          {"steps", Option::value, "N", "count that chance within N steps (default: ever)"},
          {"discount", Option::value, "B", "ask for the reward, discounted by B a step"},
      }),
      run_ask};
}

}  // namespace xieta::cli
