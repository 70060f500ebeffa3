#include <cmath>

#include "harness.hpp"
#include "read/chain_tables.hpp"
#include "read/rewards_table.hpp"
#include "read/tables.hpp"

namespace xieta::fuzz {
namespace {

void check(const Model& model) {
  for (State state : model.states()) {
    for (Input input : model.symbols.inputs.all()) {
      double total = model.row(state, input).empty() ? 1 : 0;
      for (const Branch& branch : model.row(state, input)) {
        expect(branch.next < model.size() && branch.probability >= 0, "a branch is sound");
        total += branch.probability;
      }
      expect(std::abs(total - 1) < 1e-9, "a row sums to 1");
    }
  }
}

NamedChain small_chain() {
  const MemoryFile file("state,next,low,high\na,a,0,1\na,b,0.25,0.75\nb,b,1,1\n");
  return read_chain(file.path());
}

}  // namespace

void try_file(const std::string& path) {
  static const Symbols symbols{Alphabet<Input>({"a", "b"}), Alphabet<Output>({"y", "z"})};
  static const NamedChain chain = small_chain();
  accepts([&] { check(read_model_table(TextFile(path))); });
  accepts([&] { read_chain(path); });
  accepts([&] { read_gamble(path, chain); });
  accepts([&] {
    NamedChain narrowed = chain;
    read_constraints(path, narrowed);
  });
  accepts([&] {
    const RewardsTable table = read_rewards(path);
    make_task(table, table.symbols, {Step()}, 0.9);
  });
  accepts([&] {
    const Controller controller = read_controller(path, symbols);
    for (const Node next : controller.edges) expect(next < controller.size(), "edges end in nodes");
  });
}

}  // namespace xieta::fuzz
