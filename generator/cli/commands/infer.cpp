#include "cli/command.hpp"
#include "cli/output_files.hpp"
#include "domain/error.hpp"
#include "emit/csv.hpp"
#include "read/chain_tables.hpp"

namespace xieta::cli {
namespace {

void check_question(const Arguments& arguments) {
  const auto has = [&](const char* option) { return arguments.has(option); };
  if (has("gamble") + has("hitting-time") + has("hitting-probability") + has("until") != 1) {
    throw BadInput("give one of --gamble, --hitting-time, --hitting-probability and --until");
  }
  if (has("until") != has("avoid")) throw BadInput("--until and --avoid go together; give both");
  if (has("matrix") && has("steps")) {
    throw BadInput("only the limit has one extreme matrix; drop --matrix or --steps");
  }
}

Gamble gamble_for(const Arguments& arguments, const NamedChain& chain) {
  const auto states = [&](const char* option) { return arguments.listed(option, chain.names); };
  if (arguments.has("gamble")) return read_gamble(arguments.text("gamble"), chain);
  if (arguments.has("hitting-time")) return hitting_time(states("hitting-time"));
  return until(states(arguments.has("until") ? "until" : "hitting-probability"), states("avoid"));
}

void write_matrices(std::ostream& out, const NamedChain& chain, const Limits& found) {
  out << "state,next,lower,upper\n";
  const Game& game = chain.game;
  for (Index s = 0; s < game.size(); ++s) {
    for (Index b = game.first_branch[s]; b < game.first_branch[s + 1]; ++b) {
      out << fmt::format("{},{},{:.15g},{:.15g}\n", csv_cell(chain.names[s]),
                         csv_cell(chain.names[game.next[b]]), found.probabilities[b].low,
                         found.probabilities[b].high);
    }
  }
}

std::vector<Interval> answer(const Arguments& arguments, const NamedChain& chain) {
  const Gamble gamble = gamble_for(arguments, chain);
  if (arguments.has("steps")) {
    const bool is_chance = arguments.has("until") || arguments.has("hitting-probability");
    return expectations(chain.game, gamble,
                        arguments.whole("steps", 0, 1'000'000'000'000) + (is_chance ? 1 : 0));
  }
  if (!has_limit(gamble)) {
    throw BadInput("{}: a limit needs every h < 1, or h <= 1 and g of one sign; give --steps N",
                   arguments.text("gamble"));
  }
  Limits found = limits(chain.game, gamble);
  if (arguments.has("matrix")) {
    OutputFiles files;
    write_matrices(files.open(arguments.text("matrix")), chain, found);
    files.commit();
  }
  return std::move(found.expectations);
}

void run_infer(const Arguments& arguments, std::ostream& out) {
  check_question(arguments);
  NamedChain chain = read_chain(arguments.text("chain"));
  if (arguments.has("constraints")) read_constraints(arguments.text("constraints"), chain);
  const std::vector<Interval> answers = answer(arguments, chain);
  out << "state,lower,upper\n";
  for (std::size_t s = 0; s < answers.size(); ++s) {
    out << fmt::format("{},{:.12g},{:.12g}\n", csv_cell(chain.names[s]), answers[s].low,
                       answers[s].high);
  }
}

}  // namespace

Command infer_command() {
  return {"infer",
          "bound an expectation in an imprecise Markov chain",
          "xieta infer chain.csv --hitting-time down\n"
          "  xieta infer chain.csv --until up --avoid down,off --steps 10\n"
          "  xieta infer chain.csv --gamble gamble.csv",
          {
              {"chain", Option::reads, "FILE", "state,next,low,high", true},
              {"constraints", Option::reads, "FILE",
               "further linear bounds: state,constraint,next,coefficient,bound"},
              {"gamble", Option::reads, "FILE", "ask for a sum-product gamble: state,g,h"},
              {"hitting-time", Option::value, "A,B", "ask for the transitions to these states"},
              {"hitting-probability", Option::value, "A,B", "ask for the chance to reach them"},
              {"until", Option::value, "A,B", "ask for the chance to reach them in safety"},
              {"avoid", Option::value, "C,D", "the states that are not safe"},
              {"steps", Option::value, "N", "stop after N transitions, or N terms of a gamble"},
              {"matrix", Option::writes, "FILE", "write the matrices that attain the two limits"},
          },
          run_infer};
}

}  // namespace xieta::cli
