#include "cli/run.hpp"

#include <algorithm>
#include <system_error>

#include "cli/command.hpp"
#include "domain/error.hpp"

namespace xieta::cli {
namespace {

std::vector<Command> all_commands() {
  return {generate_command(), init_command(),     explore_command(), learn_command(),
          check_command(),    simulate_command(), solve_command(),   ask_command(),
          infer_command(),    export_command()};
}

void print_overview(std::ostream& out, const std::vector<Command>& commands) {
  out << "xieta learns a plant from a log, and writes its best controller as a constexpr table.\n\n"
         "Usage: xieta COMMAND [options]\n\n";
  for (const Command& command : commands) {
    out << fmt::format("  {:<10}{}\n", command.name, command.purpose);
  }
  out << fmt::format("\nExample:\n  {}\n\n", commands.front().example)
      << "'xieta COMMAND --help' lists a command's options, and 'xieta --version' the version.\n";
}

void dispatch(const std::vector<std::string>& words, std::ostream& out) {
  std::vector<Command> commands = all_commands();
  if (words.empty()) throw BadInput("no command given; 'xieta --help' lists them");
  if (words[0] == "--help" || words[0] == "-h") return print_overview(out, commands);
  if (words[0] == "--version") {
    out << "xieta " XIETA_VERSION "\n";
    return;
  }
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end()) {
    throw BadInput("'{}' is not a command; 'xieta --help' lists them", words[0]);
  }
  command->options.push_back({"help,h", Option::flag, "", "print this help"});
  const Arguments arguments({words.begin() + 1, words.end()}, command->options);
  if (!arguments.has("help")) return command->run(arguments, out);
  out << fmt::format("xieta {}: {}\n\nExample:\n  {}\n\n", command->name, command->purpose,
                     command->example);
  print_options(out, command->options);
}

}  // namespace

int exit_status(const std::function<void()>& job, std::ostream& err) {
  try {
    job();
    return 0;
  } catch (const UnmetRequirement& error) {
    err << "xieta: " << error.what() << '\n';
    return 1;
  } catch (const BadInput& error) {
    err << "xieta: " << error.what() << '\n';
    return 2;
  } catch (const std::system_error& error) {  // of the file system, or of threads
    err << "xieta: " << error.what() << '\n';
    return 2;
  } catch (const std::bad_alloc&) {
    err << "xieta: out of memory; use a smaller model, or a machine with more\n";
    return 2;
  } catch (const std::exception& error) {
    err << "xieta: this is a fault in xieta, not in your files: " << error.what() << '\n';
    return 3;
  }
}

int run(const std::vector<std::string>& words, std::ostream& out, std::ostream& err) {
  const auto job = [&] {
    dispatch(words, out);
    if (!out.flush()) throw BadInput("cannot write to standard output");
  };
  return exit_status(job, err);
}

}  // namespace xieta::cli
