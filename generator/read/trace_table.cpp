#include "read/trace_table.hpp"

#include <filesystem>

#include "read/names.hpp"
#include "read/table.hpp"

namespace xieta {
namespace {

std::size_t most_rows(const std::vector<std::string>& paths) {
  constexpr std::size_t shortest_row = sizeof "x,y";
  std::size_t bytes = 0;
  for (const std::string& path : paths) {
    std::error_code not_a_file;
    const std::size_t size = std::filesystem::file_size(path, not_a_file);
    if (!not_a_file) bytes += size;
  }
  return bytes / shortest_row;
}

void read_steps(Table& table, Names& inputs, Names& outputs, TracesBuilder& log) {
  const Column input = table.column("input"), output = table.column("output");
  const std::optional<Column> episode = table.find("episode");
  std::string current;
  std::size_t episodes = 0;
  while (table.next()) {
    if (episodes == 0 || (episode && table.text(*episode) != current)) {
      if (episode) current = table.symbol(*episode);
      log.begin_run(true);
      ++episodes;
    }
    log.append({inputs.add<Input>(table, input), outputs.add<Output>(table, output)});
  }
  log.set_from_reset(episodes > 1);
}

}  // namespace

Traces read_traces(const std::vector<std::string>& paths) {
  Names inputs("inputs", max_symbols), outputs("outputs", max_symbols);
  TracesBuilder log(most_rows(paths));
  for (const std::string& path : paths) {
    Table table(path, {"input", "output"});
    read_steps(table, inputs, outputs, log);
  }
  const Symbols seen{Alphabet<Input>(inputs.all()), Alphabet<Output>(outputs.all())};
  return with_symbols(std::move(log).finish(seen), united(seen, {}));
}

}  // namespace xieta
