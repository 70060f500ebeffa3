#include "harness.hpp"
#include "read/problem.hpp"
#include "read/tables.hpp"

namespace xieta::fuzz {

void try_file(const std::string& path) {
  Spec spec;
  const std::vector<OptionKey> keys{{"trace", OptionKey::paths},
                                    {"output", OptionKey::path},
                                    {"history", OptionKey::value},
                                    {"robust", OptionKey::boolean}};
  if (!accepts([&] { spec = read_spec(path, keys); })) return;
  accepts([&] {
    Coding coding;
    declared_symbols({}, spec.log, coding, "model");
  });
  accepts([&] {
    const MemoryFile file("seq,input,output,rssi,cost\n1,a,y,-80,1\n2,b,z,,2.5\n4,a,z,-60.5,\n");
    const Traces log = read_log({file.path()}, spec.log).traces;
    // Larger tasks are sound, but too slow to try by the thousand.
    if (log.symbols.inputs.size() * log.symbols.outputs.size() > 40) return;
    const Problem problem = make_problem(spec, std::nullopt, log.symbols, log.steps, 0.9);
    for (Mode mode : problem.task.modes()) {
      expect(problem.task.first_allowed(mode).has_value(), "every mode allows an input");
    }
  });
}

}  // namespace xieta::fuzz
