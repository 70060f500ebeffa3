#include "cli/command.hpp"
#include "cli/options/header.hpp"
#include "cli/options/shared.hpp"
#include "domain/error.hpp"
#include "emit/header_contents.hpp"
#include "emit/labels.hpp"
#include "read/problem.hpp"

namespace xieta::cli {
namespace {

constexpr Option rewards_option{"rewards", Option::reads, "FILE",
                                "a rewards table, which names the symbols if the spec does not"};

/// A plain column's symbols may come from the rewards table instead.
void require_declared(const std::vector<FieldFormat>& side, bool have_table) {
  for (const FieldFormat& field : side) {
    if (field.declared() ||
        (have_table && side.size() == 1 && !field.is_numeric() && !field.empty)) {
      continue;
    }
    throw BadInput(
        "there is no log yet to tell what '{0}' may hold; give 'symbols' or 'edges' under "
        "[columns.{0}] in the spec",
        field.column);
  }
}

void explore(const Arguments& arguments, const Spec& spec, std::ostream& out) {
  Vocabulary vocabulary = named_vocabulary(arguments, "explorer");
  require_declared(spec.log.input, arguments.has("rewards"));
  require_declared(spec.log.output, arguments.has("rewards"));
  if (spec.log.max_step < 1) {
    throw BadInput("the explorer counts steps by 1; raise the spec's 'max_step' to that");
  }
  const std::string table = arguments.has("rewards") ? arguments.text("rewards") : "";
  const Symbols& symbols = vocabulary.symbols = declared_symbols(
      table.empty() ? Symbols() : read_rewards(table).symbols, spec.log, vocabulary.coding, table);
  std::vector<Step> every_input;
  for (Input input : symbols.inputs.all()) every_input.push_back({input, Output(0)});
  const Problem problem = make_problem(spec, std::nullopt, symbols, every_input, 0);
  const Task guard = make_guard(problem.task, symbols, problem.prohibitions);

  OutputFiles files;
  files.open(arguments.text("output"))
      << explorer_header(vocabulary, guard, spec.log, arguments.has("standalone"));
  write_depfile(arguments, files);
  files.commit();
  out << labelled("Explorer",
                  fmt::format("inputs: {}; outputs: {}; prohibitions: {}", symbols.inputs.size(),
                              symbols.outputs.size(), problem.prohibitions.size()));
}

std::vector<Option> header_options_among(const std::vector<std::string>& names) {
  std::vector<Option> options = header_options();
  std::erase_if(options, [&](const Option& option) {
    return std::ranges::count(names, option.long_name()) == 0;
  });
  options.push_back(rewards_option);
  return options;
}

// A spec's `output` and `name` are the controller's, and are left alone.
void run_explore(const Arguments& flags, std::ostream& out) {
  run_with_spec(flags, header_options_among({"language", "standalone"}), out, explore);
}

}  // namespace

Command explore_command() {
  const auto own = header_options_among({"output", "name", "language", "standalone"});
  return {"explore", "write a header with which a device takes its first log",
          "xieta explore spec.toml -o explorer.hpp", joined({{spec_option}, own, {depfile_option}}),
          run_explore};
}

}  // namespace xieta::cli
