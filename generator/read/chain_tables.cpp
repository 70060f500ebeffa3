#include "read/chain_tables.hpp"

#include <algorithm>
#include <map>

#include "markov/credal_row.hpp"
#include "read/spelling.hpp"
#include "read/table.hpp"
#include "read/tables.hpp"

namespace xieta {
namespace {

State known_state(const Table& table, Column column, const NamedChain& chain) {
  const auto found = chain.states.find(std::string(table.symbol(column)));
  if (found == chain.states.end()) {
    table.fail("the chain has no state '{}'; mend the name", shown(table.symbol(column)));
  }
  return found->second;
}

/// A constraint as the table states it.
struct Stated {
  Constraint constraint;
  std::string relation;
  std::size_t line = 0;
};

void impose(Stated stated, std::vector<Constraint>& constraints) {
  if (stated.relation != ">=") constraints.push_back(stated.constraint);
  if (stated.relation == "<=") return;
  for (double& coefficient : stated.constraint.coefficients) coefficient = -coefficient;
  constraints.push_back({std::move(stated.constraint.coefficients), -stated.constraint.bound});
}

}  // namespace

NamedChain read_chain(const std::string& path) {
  Model model = read_chain_table(path);
  if (model.bounds.empty()) {
    for (const Branch& b : model.branches) model.bounds.push_back({b.probability, b.probability});
  }
  NamedChain chain{as_game(model, 1), std::move(model.state_names)};
  for (State state : model.states()) chain.states.emplace(chain.names[state], state);
  return chain;
}

void read_constraints(const std::string& path, NamedChain& chain) {
  Table table(path, {"state", "constraint", "next", "coefficient", "bound"});
  const Column state = table.column("state"), name = table.column("constraint"),
               next = table.column("next"), coefficient = table.column("coefficient"),
               bound = table.column("bound");
  const std::optional<Column> relation = table.find("relation");
  Game& game = chain.game;
  std::map<State, std::map<std::string, Stated>> all;
  while (table.next()) {
    const State from = known_state(table, state, chain);
    const auto row = std::span(game.next).subspan(game.first_branch[from], game.width(from));
    const auto branch = std::ranges::find(row, known_state(table, next, chain));
    if (branch == row.end()) {
      table.fail("the chain has no row from '{}' to '{}'; add one, with low 0 and high 1",
                 shown(table.text(state)), shown(table.text(next)));
    }
    Stated here{.relation = std::string(relation ? table.text(*relation) : "<="),
                .line = table.line()};
    here.constraint.bound = table.number(bound);
    if (here.relation != "<=" && here.relation != ">=" && here.relation != "=") {
      table.fail("'relation' is '{}'; write <=, >= or =", shown(here.relation));
    }
    Stated& stated = all[from].try_emplace(std::string(table.symbol(name)), here).first->second;
    if (stated.constraint.bound != here.constraint.bound || stated.relation != here.relation) {
      table.fail("line {} makes this constraint {} {}; give it one bound", stated.line,
                 stated.relation, stated.constraint.bound);
    }
    stated.constraint.coefficients.resize(row.size());
    double& entry = stated.constraint.coefficients[branch - row.begin()];
    if (entry != 0)
      table.fail("this constraint names '{}' twice; keep one", shown(table.text(next)));
    entry = table.number(coefficient);
  }
  game.constraints.resize(game.rows());
  for (const auto& [from, constraints] : all) {
    const auto room = std::span(game.room).subspan(game.first_branch[from], game.width(from));
    for (const auto& [label, stated] : constraints) {
      impose(stated, game.constraints[from]);
      if (cheapest_shares(game, from, room, room)) continue;
      throw BadInput("{}:{}: with constraint '{}', state '{}' allows no distribution; loosen it",
                     table.name(), stated.line, shown(label), shown(chain.names[from]));
    }
  }
}

Gamble read_gamble(const std::string& path, const NamedChain& chain) {
  Table table(path, {"state", "g", "h"});
  const Column state = table.column("state"), g = table.column("g"), h = table.column("h");
  Gamble gamble{Values(chain.names.size()), Values(chain.names.size())};
  std::vector<std::size_t> lines(chain.names.size());
  while (table.next()) {
    const State s = known_state(table, state, chain);
    if (lines[s] != 0) table.fail("line {} has the same state; keep one", lines[s]);
    lines[s] = table.line();
    gamble.g[s] = table.number(g);
    gamble.h[s] = table.number(h);
    if (gamble.h[s] < 0) table.fail("'h' is {}; it cannot be negative", gamble.h[s]);
  }
  if (const auto missing = std::ranges::find(lines, 0); missing != lines.end()) {
    throw BadInput("{}: state '{}' has no row; add one", table.name(),
                   shown(chain.names[missing - lines.begin()]));
  }
  return gamble;
}

}  // namespace xieta
