#include "emit/export/export.hpp"
#include "cli/command.hpp"
#include "cli/options/shared.hpp"
#include "cli/output_files.hpp"
#include "read/names.hpp"
#include "read/tables.hpp"

namespace xieta::cli {
namespace {

/// With no model to give the symbols, a first reading collects the table's own.
void export_controller(const Arguments& arguments, OutputFiles& files) {
  for (const char* name : {"model", "rewards", "confidence", "table", "prism"}) {
    if (arguments.has(name))
      throw BadInput("--{} is for a model, not --controller; drop one", name);
  }
  const std::string& path = arguments.text("controller");
  if (path == "-" || std::filesystem::is_other(path)) {
    throw BadInput("--controller is read twice; give a file, not a pipe");
  }
  Table table(path, {"state", "input", "output", "next"});
  const Column state = table.column("state"), input = table.column("input"),
               output = table.column("output"), next = table.column("next");
  Names states("states", max_states), inputs("inputs", max_symbols),
      outputs("outputs", max_symbols);
  while (table.next()) {
    states.add<Node>(table, state);
    states.add<Node>(table, next);
    inputs.add<Input>(table, input);
    if (!table.text(output).empty()) outputs.add<Output>(table, output);
  }
  const Controller controller =
      read_controller(path, {Alphabet<Input>(inputs.all()), Alphabet<Output>(outputs.all())});
  write_dot(files.open(arguments.text("dot")), controller, states.all());
}

/// Returns what the user must know to read PRISM's answers.
std::string export_model(const Arguments& arguments, OutputFiles& files) {
  const double discount = arguments.has("discount") ? arguments.fraction("discount") : 1;
  const Model model = read_rewarded_model(arguments);
  if (arguments.has("dot")) write_dot(files.open(arguments.text("dot")), model);
  if (arguments.has("table")) write_model_table(files.open(arguments.text("table")), model);
  if (!arguments.has("prism")) return "";

  const std::filesystem::path stem = arguments.text("prism");
  if (!stem.has_filename()) throw BadInput("--prism has no file name; give one, such as model");
  const auto open = [&](const char* suffix) -> std::ostream& {
    const std::string path = stem.string() + suffix;
    for (const std::string& read : arguments.files_read()) {
      if (std::error_code error; !std::filesystem::equivalent(path, read, error)) continue;
      throw BadInput("--prism and an input both name {}; write to another file", path);
    }
    return files.open(path);
  };
  const double shift =
      write_prism({open(".tra"), open(".sta"), open(".lab"), open(".srew")}, model, discount);
  if (shift == 0) return "";
  return fmt::format(
      "PRISM takes no negative rewards, so every step pays {} more{}\n", shift,
      discount < 1 ? fmt::format(": take {:.12g} off a value", shift / (1 - discount)) : "");
}

void run_export(const Arguments& arguments, std::ostream& out) {
  if (!arguments.has("dot") && !arguments.has("table") && !arguments.has("prism")) {
    throw BadInput("there is nothing to write; give --dot, --table or --prism");
  }
  if (arguments.has("discount") && !arguments.has("prism")) {
    throw BadInput("--discount is for --prism; drop it");
  }
  OutputFiles files;
  std::string note;
  if (arguments.has("controller")) {
    export_controller(arguments, files);
  } else {
    note = export_model(arguments, files);
  }
  files.commit();
  out << note;
}

}  // namespace

Command export_command() {
  return {"export", "write a model for Graphviz, PRISM or a spreadsheet, or draw a controller",
          "xieta export model.json --dot model.dot --table model.csv\n"
          "  xieta export model.json --rewards rewards.csv --discount 0.95 --prism model\n"
          "  xieta export --controller policy.csv --dot policy.dot",
          with_model_options({
              {"controller", Option::reads, "FILE", "a controller table, in place of a model"},
              {"dot", Option::writes, "FILE", "a graph for Graphviz"},
              {"table", Option::writes, "FILE", "the model table, as CSV"},
              {"prism", Option::value, "STEM", "PRISM's explicit STEM.tra, .sta, .lab and .srew"},
              {"discount", Option::value, "B",
               "for PRISM: add a sink, so that the total reward is the discounted one"},
          }),
          run_export};
}

}  // namespace xieta::cli
